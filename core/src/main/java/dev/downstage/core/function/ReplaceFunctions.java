package dev.downstage.core.function;

import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.scalar.TextOperations;
import dev.downstage.core.type.Type;
import java.util.List;

/** Replacing parts of a text. Occurrences are found from the left, and do not overlap. */
final class ReplaceFunctions {
  static final List<Definition> ALL =
      List.of(
          Texts.define(
              "Change(text, old, new, [count], [begin])",
              "Replaces `count` occurrences, or all if that is below 1, from occurrence `begin`"
                  + " on. An empty `old` leaves the text alone.",
              "Change('1-2-3', '-', '+')",
              texts -> change(texts, texts.text(0), texts.text(1), texts.text(2))),
          Texts.define(
              "Ereplace(text, old, new, [count], [begin])",
              "As Change, but an empty `old` puts `new` in front.",
              "Ereplace('1-2-3', '-', '+', 1, 2)",
              ReplaceFunctions::ereplace),
          likeEreplace("EEReplace"),
          likeEreplace("EEEReplace"),
          Texts.define(
              "FindReplace(text, old, new)",
              "Replaces every occurrence.",
              "FindReplace('1-2-3', '-', '+')",
              texts -> texts.replace(texts.text(0), texts.text(1), texts.text(2))),
          Texts.define(
              "SubstituteString(text, old, new, occurrence, from_right, option)",
              "Replaces that occurrence, counted from the right unless `from_right` is 0, or all if"
                  + " it is below 1. The option must be 1.",
              "SubstituteString('1-2-3', '-', '+', 1, 1, 1)",
              ReplaceFunctions::substitute),
          Definition.of(
              "Convert(from, to, text)",
              "Replaces each character of `from` with its partner in `to`, or deletes it if it has"
                  + " none.",
              "Convert('ab-', 'AB', 'a-b-c')",
              ReplaceFunctions::convert),
          Texts.define(
              "RmUnprint(text)",
              "Removes control characters, U+0000 to U+001F and U+007F to U+009F.",
              "RmUnprint('plain')",
              texts -> texts.rewrite(texts.text(0), "[\\x00-\\x1f\\x7f-\\x9f]+", "")));

  private ReplaceFunctions() {}

  private static Definition likeEreplace(String name) {
    return Definition.refused(
        name + "(text, old, new, [count], [begin])",
        "How it differs from Ereplace is not published. Use Ereplace or Change.");
  }

  private static Scalar convert(Arguments in) {
    Scalar from = in.text(0);
    Scalar to = in.text(1);
    Scalar text = in.text(2);
    return in.apply(TextOperations.TRANSLATE, TextFunctions.noLongerThan(text), text, from, to);
  }

  private static Scalar ereplace(Texts texts) {
    Scalar text = texts.text(0);
    Scalar old = texts.text(1);
    Scalar replacement = texts.text(2);
    return Texts.join(
        Scalars.choose(Texts.isEmpty(old), Scalars.retype(replacement, Type.STRING), Texts.EMPTY),
        change(texts, text, old, replacement));
  }

  private static Scalar change(Texts texts, Scalar text, Scalar old, Scalar replacement) {
    Scalar count = texts.in().has(3) ? texts.count(3, 0) : Texts.ZERO;
    return some(
        texts,
        text,
        old,
        replacement,
        texts.in().has(4) ? texts.count(4, 1) : Texts.ONE,
        Scalars.choose(Texts.equal(count, Texts.ZERO), Texts.ALL, count));
  }

  private static Scalar substitute(Texts texts) {
    Arguments in = texts.in();
    Scalar text = texts.text(0);
    Scalar old = texts.text(1);
    Scalar replacement = texts.text(2);
    Scalar occurrence = texts.count(3, 0);
    Scalar number =
        in.constantWhole(4) == 0
            ? occurrence
            : texts.share(
                texts.minus(texts.plus(texts.separateCount(text, old), Texts.ONE), occurrence));
    if (in.constantWhole(5) != 1) {
      throw in.problem(5, "this option must be 1", "what other values mean is not published");
    }
    Scalar every = Texts.equal(occurrence, Texts.ZERO);
    Scalar begin =
        Scalars.choose(
            List.of(
                new Scalar.When(every, Texts.ONE),
                new Scalar.When(Texts.greater(Texts.ONE, number), Texts.ALL)),
            number);
    return some(
        texts,
        text,
        old,
        replacement,
        texts.share(begin),
        Scalars.choose(every, Texts.ALL, Texts.ONE));
  }

  /** Cuts the text in three. Under an empty {@code old} they rejoin unchanged, wherever cut. */
  private static Scalar some(
      Texts texts, Scalar text, Scalar old, Scalar replacement, Scalar begin, Scalar count) {
    if (begin.equals(Texts.ONE) && count.equals(Texts.ALL)) {
      return texts.replace(text, old, replacement);
    }
    Scalar start = texts.span(text, old, begin);
    Scalar end = texts.span(text, old, texts.plus(begin, count));
    return Texts.join(
        texts.left(text, start),
        texts.replace(texts.after(texts.left(text, end), start), old, replacement),
        texts.after(text, end));
  }
}
