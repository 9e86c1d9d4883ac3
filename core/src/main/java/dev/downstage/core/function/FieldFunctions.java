package dev.downstage.core.function;

import dev.downstage.core.compute.ErrorCode;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.scalar.TextOperations;
import dev.downstage.core.type.Type;
import java.util.List;

/** Delimited text. Only a delimiter's first character counts. */
final class FieldFunctions {
  static final List<Definition> ALL =
      List.of(
          Texts.define(
              "Field(text, delimiter, number, [count])",
              "One field of delimited text, or several; empty if there is none. Only the"
                  + " delimiter's first character counts.",
              "Field('a;b;c', ';', 2)",
              FieldFunctions::field),
          Texts.define(
              "Dcount(text, delimiter)",
              "The number of fields; 0 for empty text.",
              "Dcount('a;b;c', ';')",
              FieldFunctions::fieldCount),
          Texts.define(
              "FieldStore(text, delimiter, start, count, new)",
              "Replaces `count` fields by as many of `new`, adding empty fields where either text"
                  + " has too few. A count of 0 inserts all of `new`, and one of -n puts it in"
                  + " place of n fields.",
              "FieldStore('a;b;c', ';', 2, 1, 'x')",
              FieldFunctions::store),
          Definition.refused(
              "Remove(text, number)",
              "It keeps a place in a dynamic array between calls, by rules that are not published."
                  + " Use Field."));

  private FieldFunctions() {}

  private static Scalar field(Texts texts) {
    Scalar text = texts.text(0);
    Scalar delimiter = texts.share(texts.left(texts.in().text(1), Texts.ONE));
    Scalar number = texts.count(2, 1);
    Scalar count = texts.in().has(3) ? texts.count(3, 1) : Texts.ONE;
    Type type = TextFunctions.noLongerThan(text);
    Scalar valid =
        Scalars.or(
            Scalars.not(Texts.isEmpty(delimiter)),
            Scalars.isNull(text),
            Scalars.isNull(number),
            Scalars.isNull(count));
    return texts
        .in()
        .row()
        .require(
            valid,
            () ->
                count.equals(Texts.ONE)
                    ? texts.in().apply(TextOperations.FIELD, type, text, delimiter, number)
                    : Scalars.retype(several(texts, text, delimiter, number, count), type),
            type,
            ErrorCode.INVALID_VALUE,
            "Field's delimiter is empty",
            text);
  }

  /** With a delimiter in front, the first field is like any other. */
  private static Scalar several(
      Texts texts, Scalar text, Scalar delimiter, Scalar first, Scalar count) {
    Scalar led = texts.share(Texts.join(delimiter, text));
    return texts.after(
        texts.left(led, texts.span(led, delimiter, texts.plus(first, count))),
        texts.plus(texts.span(led, delimiter, first), Texts.ONE));
  }

  private static Scalar fieldCount(Texts texts) {
    Scalar text = texts.text(0);
    Scalar delimiter = texts.share(texts.left(texts.in().text(1), Texts.ONE));
    return texts.plus(
        texts.separateCount(text, delimiter), texts.flag(Scalars.not(Texts.isEmpty(text))));
  }

  private static Scalar store(Texts texts) {
    Scalar text = texts.text(0);
    Scalar start = texts.count(2, 1);
    Scalar count = texts.count(3, -1_000_000_000);
    Scalar given = texts.text(4);
    Scalar delimiter =
        texts.character(1, "FieldStore's delimiter is empty", text, start, count, given);
    Scalar led = texts.share(Texts.join(delimiter, text));
    Scalar head =
        texts.after(Texts.join(exactly(texts, led, delimiter, start), delimiter), Texts.ONE);
    Scalar middle =
        Scalars.choose(
            Texts.greater(count, Texts.ZERO),
            exactly(texts, given, delimiter, texts.share(texts.in().clamp(count, 1))),
            Scalars.retype(given, Type.STRING));
    Scalar end = texts.plus(start, texts.in().arithmetic().absolute(count));
    return Texts.join(head, middle, texts.after(led, texts.span(led, delimiter, end)));
  }

  /** The text cut or lengthened to so many fields. */
  private static Scalar exactly(Texts texts, Scalar text, Scalar delimiter, Scalar fields) {
    Scalar enough =
        texts.share(Texts.join(text, texts.repeat(delimiter, texts.minus(fields, Texts.ONE))));
    return texts.left(enough, texts.span(enough, delimiter, fields));
  }
}
