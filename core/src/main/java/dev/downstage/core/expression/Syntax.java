package dev.downstage.core.expression;

import dev.downstage.core.diagnostic.Span;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.scalar.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An expression as written. */
public sealed interface Syntax {
  Span span();

  default List<Syntax> children() {
    return List.of();
  }

  /** This and everything in it. */
  default Stream<Syntax> parts() {
    List<Syntax> all = new ArrayList<>(List.of(this));
    for (int index = 0; index < all.size(); index++) {
      all.addAll(all.get(index).children());
    }
    return all.stream();
  }

  record Literal(Scalar value, Span span) implements Syntax {}

  /** A column, a variable or a parameter. {@code link.column} has a qualifier. */
  record Name(Optional<Text> qualifier, Text name, Span span) implements Syntax {
    public static Name of(Text name) {
      return new Name(Optional.empty(), name, name.span());
    }
  }

  record Call(Text name, List<Syntax> children, Span span) implements Syntax {}

  enum Form {
    OR,
    AND,
    NOT,
    EQUAL,
    NOT_EQUAL,
    LESS,
    AT_MOST,
    GREATER,
    AT_LEAST,
    IS_NULL,
    IS_TRUE,
    BETWEEN,
    IN,
    LIKE,
    CONCATENATE,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    NEGATE,
    PLUS,
    POWER,
    SUBSCRIPT,
    /** Pairs of a condition and a value, then the Else. */
    IF
  }

  record Operated(Form form, List<Syntax> children, Span span) implements Syntax {}

  /** Text that did not parse, which the user has been told. */
  record Invalid(Span span) implements Syntax {}
}
