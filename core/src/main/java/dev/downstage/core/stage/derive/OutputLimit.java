package dev.downstage.core.stage.derive;

import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.expression.Syntax;
import dev.downstage.core.link.RowWork;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.transformer.RowScope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A condition such as {@code @OUTROWNUM <= 100 And paid}. An output's row number depends on its
 * condition, but once such a bound fails it fails for good, so the rest can be counted instead.
 *
 * @param bounds the comparisons of the row number with a limit
 */
record OutputLimit(Optional<Syntax> rest, List<Syntax> bounds) {
  static OutputLimit of(Optional<Syntax> condition) {
    List<Syntax> terms =
        condition.stream()
            .flatMap(
                whole -> is(whole, Syntax.Form.AND) ? whole.children().stream() : Stream.of(whole))
            .toList();
    List<Syntax> bounds = terms.stream().filter(OutputLimit::isBound).toList();
    if (bounds.isEmpty()) {
      return new OutputLimit(condition, bounds);
    }
    List<Syntax> others = terms.stream().filter(term -> !isBound(term)).toList();
    return new OutputLimit(
        others.stream()
            .findFirst()
            .map(
                first ->
                    new Syntax.Operated(Syntax.Form.AND, others, condition.orElseThrow().span())),
        bounds);
  }

  private static boolean isBound(Syntax term) {
    return (is(term, Syntax.Form.LESS) || is(term, Syntax.Form.AT_MOST))
        && term.children().get(0) instanceof Syntax.Name name
        && name.name().value().equalsIgnoreCase(RowScope.OUTPUT_NUMBER);
  }

  private static boolean is(Syntax syntax, Syntax.Form form) {
    return syntax instanceof Syntax.Operated operated && operated.form() == form;
  }

  /** Narrows the rows that meet the rest of the condition to the first so many. */
  Scalar narrow(Scalar met, RowScope scope) {
    RowWork work = scope.work();
    List<Scalar> conditions = new ArrayList<>(List.of(met));
    for (Syntax bound : bounds) {
      Syntax limit = bound.children().get(1);
      if (!(scope.binder().value(limit) instanceof Scalar.Constant)) {
        throw new Problem(
            limit.span(),
            "the limit of " + RowScope.OUTPUT_NUMBER + " must be the same for every row",
            "write a number or a parameter");
      }
      conditions.add(
          scope.forOutput(
              () -> work.row().runningCount(met),
              () -> work.condition("within_limit", bound, scope.binder())));
    }
    return Scalars.and(conditions);
  }
}
