package dev.downstage.core.transformer;

import dev.downstage.core.compute.Computation;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.expression.Binder;
import dev.downstage.core.expression.Syntax;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.type.Declaration;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * A stage or loop variable.
 *
 * @param initial if it carries over, its value before the first row or turn
 * @param lowering lowers an expression to its declared type, if it has one
 */
public record Variable(
    Text name,
    Syntax value,
    Optional<Syntax> initial,
    Optional<Declaration> type,
    BiFunction<Binder, Syntax, Scalar> lowering) {
  boolean carries() {
    return initial.isPresent();
  }

  Computation.Subject subject() {
    return new Computation.Subject(name.value(), "variable " + name.cited(), name.span());
  }

  Scalar lower(Binder binder, Syntax syntax) {
    return lowering.apply(binder, syntax);
  }

  boolean isNamedBy(Syntax syntax) {
    return syntax instanceof Syntax.Name other
        && other.qualifier().isEmpty()
        && other.name().value().equalsIgnoreCase(name.value());
  }

  boolean isIn(Syntax syntax) {
    return syntax.parts().anyMatch(this::isNamedBy);
  }

  /** The column in which a pass keeps its last value. */
  Column previous() {
    return new Column(name.value() + "_before", type.orElseThrow().type(), type.get().nullable());
  }
}
