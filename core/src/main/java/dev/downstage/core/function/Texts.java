package dev.downstage.core.function;

import dev.downstage.core.compute.Conversions;
import dev.downstage.core.compute.ErrorCode;
import dev.downstage.core.scalar.CastOperations;
import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.Operation;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.scalar.TextOperations;
import dev.downstage.core.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Builds the operations on text that functions are made of. Positions and counts are int32. */
record Texts(Arguments in) {
  /** More characters, fields or occurrences than any text has. */
  static final Scalar ALL = Scalars.whole(1_000_000_000);

  static final Scalar ZERO = Scalars.whole(0);
  static final Scalar ONE = Scalars.whole(1);
  static final Scalar EMPTY = Scalars.text("");

  /** Repeating text past this many characters is a failure, not an attempt to fill the memory. */
  private static final int LONGEST_REPEAT = 100_000_000;

  /** A function whose body is written with these. */
  static Definition define(
      String signature, String description, String example, Function<Texts, Scalar> body) {
    return Definition.of(signature, description, example, in -> body.apply(new Texts(in)));
  }

  static Scalar join(Scalar... pieces) {
    return Scalars.concatenate(List.of(pieces));
  }

  static Scalar equal(Scalar left, Scalar right) {
    return Scalars.test(LogicOperations.EQUAL, left, right);
  }

  static Scalar greater(Scalar left, Scalar right) {
    return Scalars.test(LogicOperations.GREATER, left, right);
  }

  static Scalar isEmpty(Scalar text) {
    return equal(text, EMPTY);
  }

  /** An argument as text that may be mentioned many times. */
  Scalar text(int index) {
    return share(in.text(index));
  }

  /** As {@link Arguments#count}, and it may be mentioned many times. */
  Scalar count(int index, int lowest) {
    return share(in.count(index, lowest));
  }

  Scalar share(Scalar value) {
    return in.row().share(value);
  }

  Scalar flag(Scalar condition) {
    return in.conversions().number(condition);
  }

  Scalar plus(Scalar left, Scalar right) {
    return Conversions.cast(in.arithmetic().add(left, right), Type.INT32);
  }

  Scalar minus(Scalar left, Scalar right) {
    return Conversions.cast(in.arithmetic().subtract(left, right), Type.INT32);
  }

  /** The value where it is valid. Other rows fail, and have NULL, which is safe to build on. */
  Scalar checked(Scalar value, Scalar valid, String reason) {
    return share(
        in.row().require(valid, () -> value, value.type(), ErrorCode.INVALID_VALUE, reason, value));
  }

  /** The first character of an argument that must have one, unless another argument is NULL. */
  Scalar character(int index, String reason, Scalar... others) {
    Scalar first = share(left(in.text(index), ONE));
    Scalar moot = Scalars.or(Arrays.stream(others).map(Scalars::isNull).toList());
    return checked(first, Scalars.or(Scalars.not(isEmpty(first)), moot), reason);
  }

  Scalar apply(Operation operation, Scalar... operands) {
    return in.apply(operation, Type.STRING, operands);
  }

  Scalar length(Scalar text) {
    return in.apply(TextOperations.LENGTH, Type.INT32, text);
  }

  Scalar left(Scalar text, Scalar count) {
    return apply(TextOperations.SUBSTRING, text, ONE, count);
  }

  Scalar right(Scalar text, Scalar count) {
    return apply(TextOperations.RIGHT, text, count);
  }

  /** All but the first characters. */
  Scalar after(Scalar text, Scalar count) {
    return apply(TextOperations.SUBSTRING, text, plus(count, ONE), ALL);
  }

  Scalar replace(Scalar text, Scalar old, Scalar replacement) {
    return apply(TextOperations.REPLACE, text, old, replacement);
  }

  Scalar translate(Scalar text, String from, String to) {
    return apply(TextOperations.TRANSLATE, text, Scalars.text(from), Scalars.text(to));
  }

  /** Needs no collation, and turns no other letter into one of A to Z. */
  Scalar asciiUpper(Scalar text) {
    return translate(text, "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
  }

  Scalar matches(Scalar text, String pattern) {
    return in.apply(TextOperations.MATCHES, Type.BOOLEAN, text, Scalars.text(pattern));
  }

  Scalar rewrite(Scalar text, String pattern, String replacement) {
    return apply(TextOperations.REWRITE, text, Scalars.text(pattern), Scalars.text(replacement));
  }

  /** Whether the text is made of matches. Java would recurse on a repeated group. */
  Scalar consistsOf(Scalar text, String pattern) {
    return isEmpty(rewrite(text, pattern, ""));
  }

  /** The number that a few digits spell. */
  Scalar number(Scalar digits) {
    Scalar number = in.apply(CastOperations.PARSE, Type.INT32, digits);
    return share(digits.nullable() ? number : number.present());
  }

  /** A number that is known to have no more digits than the width. */
  Scalar padded(Scalar number, int width) {
    return right(
        join(Scalars.text("0".repeat(width)), in.conversions().text(number)), Scalars.whole(width));
  }

  /** How many characters the first fields take up, with the delimiters between them. */
  Scalar span(Scalar text, Scalar delimiter, Scalar fields) {
    return share(in.apply(TextOperations.SPAN, Type.INT32, text, delimiter, fields));
  }

  /** Each occurrence makes the text one longer when it is replaced by itself and one more. */
  Scalar separateCount(Scalar text, Scalar part) {
    return minus(length(replace(text, part, join(part, Scalars.text(".")))), length(text));
  }

  Scalar repeat(Scalar text, Scalar times) {
    Scalar piece = share(text);
    Scalar count = share(times);
    Scalar fits =
        Scalars.test(
            LogicOperations.AT_MOST,
            in.arithmetic().multiply(length(piece), count),
            Scalars.whole(LONGEST_REPEAT));
    return in.row()
        .require(
            fits,
            () -> apply(TextOperations.REPEAT, piece, count),
            Type.STRING,
            ErrorCode.TOO_LONG,
            "the repeated text would pass 100 million characters",
            count);
  }

  /** What must be added to the text to make it this wide. */
  Scalar filling(Scalar text, String fill, Scalar width) {
    return repeat(Scalars.text(fill), in.clamp(minus(width, length(text)), 0));
  }
}
