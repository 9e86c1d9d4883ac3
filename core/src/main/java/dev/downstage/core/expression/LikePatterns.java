package dev.downstage.core.expression;

import dev.downstage.core.compute.Computation;
import dev.downstage.core.compute.Conversions;
import dev.downstage.core.compute.ErrorCode;
import dev.downstage.core.compute.Mismatch;
import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.scalar.TextOperations;
import dev.downstage.core.type.Type;
import java.util.Optional;

/** Lowers {@code Like}, whose escape is a backslash unless another is named. */
final class LikePatterns {
  private static final String DANGLING = "the Like pattern ends in its escape character";

  private LikePatterns() {}

  static Scalar match(Computation row, Scalar value, Scalar wildcards, Optional<Scalar> escape) {
    Conversions conversions = new Conversions(row);
    Scalar text = row.share(conversions.text(value));
    Scalar pattern = row.share(conversions.text(wildcards));
    Optional<Object> known = Scalars.valueOf(pattern);
    if (known.isPresent()) {
      String respelled =
          respell((String) known.get(), escape.map(LikePatterns::character).orElse((int) '\\'));
      return row.apply(TextOperations.LIKE, Type.BOOLEAN, text, Scalars.text(respelled));
    }
    if (escape.isPresent()) {
      throw new Mismatch("Escape needs a constant pattern", "escape with a backslash instead");
    }
    // PostgreSQL raises an error on a pattern that ends in its escape.
    Scalar unpaired =
        row.apply(
            TextOperations.REPLACE, Type.STRING, pattern, Scalars.text("\\\\"), Scalars.text(""));
    Scalar sound =
        Scalars.test(
            LogicOperations.NOT_EQUAL,
            row.apply(TextOperations.RIGHT, Type.STRING, unpaired, Scalars.whole(1)),
            Scalars.text("\\"));
    return row.require(
        Scalars.or(sound, Scalars.isNull(text)),
        () -> row.apply(TextOperations.LIKE, Type.BOOLEAN, text, pattern),
        Type.BOOLEAN,
        ErrorCode.INVALID_VALUE,
        DANGLING,
        pattern);
  }

  private static int character(Scalar escape) {
    if (Scalars.valueOf(escape).orElse(null) instanceof String text
        && TextOperations.length(text) == 1) {
      return text.codePointAt(0);
    }
    throw new Mismatch("Escape takes one constant character", "");
  }

  private static String respell(String pattern, int escape) {
    StringBuilder result = new StringBuilder();
    boolean escaped = false;
    for (int letter : pattern.codePoints().toArray()) {
      if (letter == escape && !escaped) {
        escaped = true;
      } else {
        boolean literal = letter == '\\' || (escaped && (letter == '%' || letter == '_'));
        result.append(literal ? "\\" : "").appendCodePoint(letter);
        escaped = false;
      }
    }
    if (escaped) {
      throw new Mismatch(DANGLING, "double it to match it");
    }
    return result.toString();
  }
}
