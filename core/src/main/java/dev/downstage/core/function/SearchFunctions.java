package dev.downstage.core.function;

import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.scalar.TextOperations;
import dev.downstage.core.type.Type;
import java.util.List;
import java.util.stream.IntStream;

/** Finding and counting parts of a text. */
final class SearchFunctions {
  static final List<Definition> ALL =
      List.of(
          Texts.define(
              "Count(text, part, [separate])",
              "How often the part occurs. Occurrences may overlap unless `separate` is 1.",
              "Count('banana', 'a')",
              SearchFunctions::count),
          Texts.define(
              "Index(text, part, occurrence)",
              "The position of that occurrence of the part, or 0. Occurrences may overlap.",
              "Index('banana', 'an', 1)",
              SearchFunctions::index),
          fromOne("IndexOfSubstring1"),
          fromOne("OffsetOfSubstring1"),
          fromZero("IndexOfSubstring"),
          fromZero("OffsetOfSubstring"),
          Texts.define(
              "Contains(text, part)",
              "1 if the part occurs, else 0.",
              "Contains('banana', 'nan')",
              texts -> texts.flag(Texts.greater(position(texts), Texts.ZERO))),
          Texts.define(
              "StartsWith(text, part)",
              "1 if the text starts so, else 0.",
              "StartsWith('banana', 'ba')",
              texts -> texts.flag(Texts.equal(position(texts), Texts.ONE))),
          Texts.define(
              "EndsWith(text, part)",
              "1 if the text ends so, else 0.",
              "EndsWith('banana', 'ba')",
              SearchFunctions::endsWith));

  private SearchFunctions() {}

  private static Definition fromOne(String name) {
    return Texts.define(
        name + "(text, part, occurrence)",
        "The same as Index.",
        name + "('banana', 'an', 2)",
        SearchFunctions::index);
  }

  private static Definition fromZero(String name) {
    return Texts.define(
        name + "(text, part, occurrence)",
        "As Index, the first position being 0; -1 if there is none.",
        name + "('banana', 'an', 2)",
        texts -> texts.minus(index(texts), Texts.ONE));
  }

  private static Scalar position(Texts texts) {
    Arguments in = texts.in();
    return in.apply(TextOperations.POSITION, Type.INT32, in.text(0), in.text(1));
  }

  private static Scalar endsWith(Texts texts) {
    Scalar text = texts.text(0);
    Scalar part = texts.text(1);
    return texts.flag(Texts.equal(texts.right(text, texts.length(part)), part));
  }

  private static Scalar count(Texts texts) {
    Arguments in = texts.in();
    Scalar text = texts.text(0);
    Scalar part = texts.text(1);
    return (in.has(2) && in.constantWhole(2) != 0) || cannotOverlap(part)
        ? texts.separateCount(text, part)
        : in.apply(TextOperations.OCCURRENCES, Type.INT32, text, part);
  }

  /** Such a part is found by splitting the text, which is quicker than trying each position. */
  private static boolean cannotOverlap(Scalar part) {
    return Scalars.valueOf(part).orElse(null) instanceof String known
        && !known.isEmpty()
        && IntStream.range(1, known.length())
            .noneMatch(shift -> known.regionMatches(0, known, shift, known.length() - shift));
  }

  private static Scalar index(Texts texts) {
    Arguments in = texts.in();
    Scalar text = texts.text(0);
    Scalar part = texts.text(1);
    Scalar occurrence = texts.count(2, 0);
    if (occurrence.equals(Texts.ONE)) {
      return in.apply(TextOperations.POSITION, Type.INT32, text, part);
    }
    if (!cannotOverlap(part) || !Texts.greater(occurrence, Texts.ZERO).equals(Scalars.TRUE)) {
      return in.apply(TextOperations.OCCURRENCE, Type.INT32, text, part, occurrence);
    }
    Scalar before = texts.span(text, part, occurrence);
    return Scalars.choose(
        Texts.equal(before, texts.length(text)), Texts.ZERO, texts.plus(before, Texts.ONE));
  }
}
