package dev.downstage.core.function;

import dev.downstage.core.compute.Conversions;
import dev.downstage.core.compute.ErrorCode;
import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.Operands;
import dev.downstage.core.scalar.Operation;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.scalar.TextOperations;
import dev.downstage.core.type.Type;
import java.util.List;
import java.util.stream.IntStream;

/** Case, substrings, searches and replacement. */
final class TextFunctions {
  /** Repeating text past this many characters is a failure, not an attempt to fill the memory. */
  private static final int LONGEST_REPEAT = 100_000_000;

  private static final Operation LATER_OCCURRENCE =
      Operation.of("Index past the first occurrence", TextFunctions::occurrence);

  private static final Operation SEVERAL_FIELDS =
      Operation.of(
          "Field with a count",
          in -> TextOperations.fields(in.text(0), in.text(1), in.whole(2), in.whole(3)));

  private static final Operation OVERLAPPING_COUNT =
      Operation.of("Count of overlapping occurrences", TextFunctions::overlapping);

  static final List<Definition> ALL =
      List.of(
          Definition.of(
              "UpCase(text)",
              "Upper case, one letter for one.",
              "UpCase('straße')",
              in -> sameLength(in, TextOperations.UPPER)),
          Definition.of(
              "DownCase(text)",
              "Lower case, one letter for one.",
              "DownCase('ÉCOLE')",
              in -> sameLength(in, TextOperations.LOWER)),
          Definition.of(
              "Len(text)",
              "The number of code points.",
              "Len('naïve')",
              in -> length(in, in.text(0))),
          Definition.of(
              "Left(text, count)",
              "The first characters.",
              "Left('payroll', 3)",
              in -> substring(in, in.text(0), Scalars.whole(1), in.count(1, 0))),
          Definition.of(
              "Right(text, count)",
              "The last characters; also written `text[count]`.",
              "Right('payroll', 4)",
              TextFunctions::right),
          Definition.of(
              "Substrings1(text, start, length)",
              "Characters from a position, the first being 1; also written `text[start, length]`. A"
                  + " start below 1 counts as 1.",
              "Substrings1('payroll', 4, 2)",
              in -> substring(in, in.text(0), in.count(1, 1), in.count(2, 0))),
          Definition.of(
              "Substrings(text, start, length)",
              "As Substrings1, the first position being 0.",
              "Substrings('payroll', 4, 2)",
              in ->
                  substring(
                      in,
                      in.text(0),
                      Conversions.cast(
                          in.arithmetic().add(in.count(1, 0), Scalars.whole(1)), Type.INT32),
                      in.count(2, 0))),
          Definition.of(
              "Field(text, delimiter, number, [count])",
              "One field of delimited text, or several; empty if there is none. Only the"
                  + " delimiter's first character counts.",
              "Field('a;b;c', ';', 2)",
              TextFunctions::field),
          Definition.of(
              "Dcount(text, delimiter)",
              "The number of fields; 0 for empty text.",
              "Dcount('a;b;c', ';')",
              TextFunctions::fieldCount),
          Definition.of(
              "Count(text, part, [separate])",
              "How often the part occurs. Occurrences may overlap unless `separate` is 1.",
              "Count('banana', 'a')",
              TextFunctions::count),
          Definition.of(
              "Index(text, part, occurrence)",
              "The position of that occurrence of the part, or 0.",
              "Index('banana', 'an', 1)",
              TextFunctions::index),
          Definition.of(
              "Contains(text, part)",
              "1 if the part occurs, else 0.",
              "Contains('banana', 'nan')",
              in ->
                  flag(
                      in,
                      Scalars.test(
                          LogicOperations.GREATER,
                          position(in, in.text(0), in.text(1)),
                          Scalars.whole(0)))),
          Definition.of(
              "StartsWith(text, part)",
              "1 if the text starts so, else 0.",
              "StartsWith('banana', 'ba')",
              in ->
                  flag(
                      in,
                      Scalars.test(
                          LogicOperations.EQUAL,
                          position(in, in.text(0), in.text(1)),
                          Scalars.whole(1)))),
          Definition.of(
              "EndsWith(text, part)",
              "1 if the text ends so, else 0.",
              "EndsWith('banana', 'ba')",
              TextFunctions::endsWith),
          Definition.of(
              "Change(text, old, new)",
              "Replaces every occurrence.",
              "Change('1-2-3', '-', '+')",
              in ->
                  in.apply(
                      TextOperations.REPLACE, Type.STRING, in.text(0), in.text(1), in.text(2))),
          Definition.of(
              "Convert(from, to, text)",
              "Replaces each character of `from` with its partner in `to`, or deletes it if it has"
                  + " none.",
              "Convert('ab-', 'AB', 'a-b-c')",
              TextFunctions::convert),
          Definition.of(
              "Str(text, count)",
              "The text repeated.",
              "Str('ab', 3)",
              in -> repeat(in, in.text(0), in.count(1, 0))),
          Definition.of(
              "Space(count)",
              "So many spaces.",
              "Len(Space(3))",
              in -> repeat(in, Scalars.text(" "), in.count(0, 0))),
          Definition.of(
              "PadString(text, pad, count)",
              "The text with the pad added `count` times.",
              "PadString('7', '0', 2)",
              in ->
                  Scalars.concatenate(
                      List.of(in.text(0), repeat(in, in.text(1), in.count(2, 0))))));

  private TextFunctions() {}

  /** The type of a result that is no longer than the text. */
  static Type noLongerThan(Scalar text) {
    return text.type() instanceof Type.Chars chars
        ? new Type.Chars(chars.length(), false)
        : Type.STRING;
  }

  private static Type noLongerThan(Scalar text, Scalar count) {
    int limit =
        Scalars.valueOf(count)
            .map(value -> Math.max(1, ((Long) value).intValue()))
            .orElse(Type.Chars.UNLIMITED);
    int length = ((Type.Chars) noLongerThan(text)).length();
    return length == Type.Chars.UNLIMITED && limit > Short.MAX_VALUE
        ? Type.STRING
        : new Type.Chars(Math.min(limit, length), false);
  }

  private static Scalar sameLength(Arguments in, Operation operation) {
    Scalar text = in.text(0);
    return in.apply(operation, noLongerThan(text), text);
  }

  private static Scalar flag(Arguments in, Scalar condition) {
    return in.conversions().number(condition);
  }

  private static Scalar length(Arguments in, Scalar text) {
    return in.apply(TextOperations.LENGTH, Type.INT32, text);
  }

  private static Scalar position(Arguments in, Scalar text, Scalar part) {
    return in.apply(TextOperations.POSITION, Type.INT32, text, part);
  }

  private static Scalar substring(Arguments in, Scalar text, Scalar start, Scalar count) {
    return in.apply(TextOperations.SUBSTRING, noLongerThan(text, count), text, start, count);
  }

  private static Scalar right(Arguments in) {
    Scalar text = in.text(0);
    Scalar count = in.count(1, 0);
    return in.apply(TextOperations.RIGHT, noLongerThan(text, count), text, count);
  }

  private static Scalar endsWith(Arguments in) {
    Scalar text = in.text(0);
    Scalar part = in.row().share(in.text(1));
    return flag(
        in,
        Scalars.test(
            LogicOperations.EQUAL,
            in.apply(TextOperations.RIGHT, Type.STRING, text, length(in, part)),
            part));
  }

  private static Scalar convert(Arguments in) {
    Scalar from = in.text(0);
    Scalar to = in.text(1);
    Scalar text = in.text(2);
    return in.apply(TextOperations.TRANSLATE, noLongerThan(text), text, from, to);
  }

  private static Scalar isEmpty(Scalar text) {
    return Scalars.test(LogicOperations.EQUAL, text, Scalars.text(""));
  }

  private static Scalar delimiter(Arguments in) {
    return in.row().share(substring(in, in.text(1), Scalars.whole(1), Scalars.whole(1)));
  }

  private static Scalar field(Arguments in) {
    Scalar text = in.row().share(in.text(0));
    Scalar delimiter = delimiter(in);
    Scalar number = in.row().share(in.count(2, 1));
    Scalar count = in.row().share(in.has(3) ? in.count(3, 1) : Scalars.whole(1));
    Type type = noLongerThan(text);
    Scalar valid =
        Scalars.or(
            Scalars.not(isEmpty(delimiter)),
            Scalars.isNull(text),
            Scalars.isNull(number),
            Scalars.isNull(count));
    return in.row()
        .require(
            valid,
            () ->
                count.equals(Scalars.whole(1))
                    ? in.apply(TextOperations.FIELD, type, text, delimiter, number)
                    : in.apply(SEVERAL_FIELDS, type, text, delimiter, number, count),
            type,
            ErrorCode.INVALID_VALUE,
            "Field's delimiter is empty",
            text);
  }

  private static Scalar fieldCount(Arguments in) {
    Scalar text = in.row().share(in.text(0));
    Scalar delimiters = separateCount(in, text, delimiter(in));
    Scalar first = flag(in, Scalars.not(isEmpty(text)));
    return Conversions.cast(in.arithmetic().add(delimiters, first), Type.INT32);
  }

  private static Scalar count(Arguments in) {
    Scalar text = in.row().share(in.text(0));
    Scalar part = in.row().share(in.text(1));
    boolean cannotOverlap =
        Scalars.valueOf(part).filter(value -> !overlapsItself((String) value)).isPresent();
    return (in.has(2) && in.constantWhole(2) != 0) || cannotOverlap
        ? separateCount(in, text, part)
        : in.apply(OVERLAPPING_COUNT, Type.INT32, text, part);
  }

  private static boolean overlapsItself(String part) {
    return IntStream.range(1, part.length())
        .anyMatch(shift -> part.startsWith(part.substring(shift)));
  }

  /** Each occurrence makes the text one longer when it is replaced by itself and one more. */
  private static Scalar separateCount(Arguments in, Scalar text, Scalar part) {
    Scalar marked =
        in.apply(
            TextOperations.REPLACE,
            Type.STRING,
            text,
            part,
            Scalars.concatenate(List.of(part, Scalars.text("."))));
    return Conversions.cast(
        in.arithmetic().subtract(length(in, marked), length(in, text)), Type.INT32);
  }

  private static Long overlapping(Operands in) {
    long count = 0;
    for (int at = in.text(0).indexOf(in.text(1));
        at >= 0 && !in.text(1).isEmpty();
        at = in.text(0).indexOf(in.text(1), at + 1)) {
      count++;
    }
    return count;
  }

  private static Scalar index(Arguments in) {
    Scalar text = in.text(0);
    Scalar part = in.text(1);
    Scalar occurrence = in.count(2, 0);
    return occurrence.equals(Scalars.whole(1))
        ? position(in, text, part)
        : in.apply(LATER_OCCURRENCE, Type.INT32, text, part, occurrence);
  }

  private static Long occurrence(Operands in) {
    if (in.text(1).isEmpty()) {
      return Math.min(1, in.whole(2));
    }
    int at = -1;
    for (long found = 0; found < in.whole(2) && (found == 0 || at >= 0); found++) {
      at = in.text(0).indexOf(in.text(1), at + 1);
    }
    return TextOperations.position(in.text(0), at);
  }

  private static Scalar repeat(Arguments in, Scalar text, Scalar times) {
    Scalar piece = in.row().share(text);
    Scalar count = in.row().share(times);
    Scalar fits =
        Scalars.test(
            LogicOperations.AT_MOST,
            in.arithmetic().multiply(length(in, piece), count),
            Scalars.whole(LONGEST_REPEAT));
    return in.row()
        .require(
            fits,
            () -> in.apply(TextOperations.REPEAT, Type.STRING, piece, count),
            Type.STRING,
            ErrorCode.TOO_LONG,
            "the repeated text would pass 100 million characters",
            count);
  }
}
