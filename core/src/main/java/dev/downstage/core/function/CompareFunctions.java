package dev.downstage.core.function;

import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.scalar.TextOperations;
import dev.downstage.core.type.Type;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** The order of two texts, and tests of what a text is made of. */
final class CompareFunctions {
  static final List<Definition> ALL =
      List.of(
          Texts.define(
              "Compare(first, second, [justification])",
              "-1, 0 or 1 as the first is less, equal or greater. With `R` in place of `L`, runs of"
                  + " digits compare as numbers, of up to 38 digits.",
              "Compare('AB99', 'AB100', 'R')",
              CompareFunctions::compare),
          Texts.define(
              "StrCmp(first, second)",
              "The same as Compare.",
              "StrCmp('B', 'a')",
              texts -> order(texts, Type.INT32, text -> text)),
          Texts.define(
              "StringCompare(first, second)",
              "The same as Compare.",
              "StringCompare('b', 'a')",
              texts -> order(texts, Type.INT8, text -> text)),
          Texts.define(
              "CompareNoCase(first, second)",
              "As Compare, on both in lower case.",
              "CompareNoCase('B', 'a')",
              texts -> order(texts, Type.INT8, text -> texts.apply(TextOperations.LOWER, text))),
          Texts.define(
              "CompareNum(first, second, count)",
              "As Compare, on the first characters.",
              "CompareNum('payroll', 'payment', 3)",
              texts -> starts(texts, text -> text)),
          Texts.define(
              "CompareNumNoCase(first, second, count)",
              "As CompareNoCase, on the first characters.",
              "CompareNumNoCase('Payroll', 'payment', 4)",
              texts -> starts(texts, text -> texts.apply(TextOperations.LOWER, text))),
          Texts.define(
              "Alpha(text)",
              "1 if the text is one or more of the letters A to Z, in either case, else 0.",
              "Alpha('R2D2')",
              texts -> texts.flag(texts.matches(texts.text(0), "[A-Za-z]+"))),
          Texts.define(
              "AlNum(text)",
              "As Alpha, with the digits 0 to 9 too.",
              "AlNum('R2D2')",
              texts -> texts.flag(texts.matches(texts.text(0), "[A-Za-z0-9]+"))),
          Texts.define(
              "Soundex(text, [option])",
              "The American Soundex code of the text's letters A to Z; empty if it has none. The"
                  + " option must be 0.",
              "Soundex('Ashcraft')",
              CompareFunctions::soundex));

  private static final String SOUNDED = "BFPVCGJKQSXZDTLMNRAEIOUYHW";
  private static final String SOUNDS = "111122222222334556000000";

  private CompareFunctions() {}

  private static Scalar compare(Texts texts) {
    Arguments in = texts.in();
    return switch (in.has(2) ? in.constantText(2).toUpperCase(Locale.ROOT) : "L") {
      case "L" -> order(texts, Type.INT32, text -> text);
      case "R" -> order(texts, Type.INT32, text -> alignNumbers(texts, text));
      default -> throw in.problem(2, "Compare has no such justification", "choose from L, R");
    };
  }

  /** Numbers of one width compare as their text does. */
  private static Scalar alignNumbers(Texts texts, Scalar text) {
    String widest = "[0-9]{" + Type.MOST_DIGITS + "}";
    Scalar fitting =
        texts.checked(
            text,
            Texts.equal(texts.rewrite(text, "[1-9]" + widest, ""), text),
            "a number in the text has more than 38 digits");
    Scalar wide = texts.rewrite(fitting, "([0-9]+)", "0".repeat(Type.MOST_DIGITS) + "\\1");
    return texts.rewrite(wide, "[0-9]*(" + widest + ")", "\\1");
  }

  private static Scalar starts(Texts texts, UnaryOperator<Scalar> key) {
    Scalar count = texts.count(2, 0);
    return order(texts, Type.INT8, text -> key.apply(texts.left(text, count)));
  }

  private static Scalar order(Texts texts, Type type, UnaryOperator<Scalar> key) {
    Scalar first = texts.share(key.apply(texts.text(0)));
    Scalar second = texts.share(key.apply(texts.text(1)));
    Scalar same = new Scalar.Constant(type, 0L);
    Scalar order =
        Scalars.choose(
            List.of(
                new Scalar.When(Texts.greater(second, first), new Scalar.Constant(type, -1L)),
                new Scalar.When(Texts.greater(first, second), new Scalar.Constant(type, 1L)),
                new Scalar.When(Texts.equal(first, second), same)),
            Scalars.nullOf(type));
    return first.nullable() || second.nullable() ? order : order.present();
  }

  private static Scalar soundex(Texts texts) {
    if (texts.in().has(1) && texts.in().constantWhole(1) != 0) {
      throw texts
          .in()
          .problem(1, "this option must be 0", "what other values mean is not published");
    }
    Scalar letters = texts.share(texts.asciiUpper(texts.rewrite(texts.text(0), "[^A-Za-z]+", "")));
    Scalar initial = texts.share(texts.left(letters, Texts.ONE));
    // A vowel parts two like sounds, where H and W vanish, unless they are the initial.
    Scalar sounds =
        Texts.join(
            texts.translate(initial, SOUNDED, SOUNDS + "00"),
            texts.translate(texts.after(letters, Texts.ONE), SOUNDED, SOUNDS));
    Scalar single =
        texts.rewrite(sounds, "(1)1*|(2)2*|(3)3*|(4)4*|(5)5*|(6)6*", "\\1\\2\\3\\4\\5\\6");
    Scalar code = texts.translate(texts.after(single, Texts.ONE), "0", "");
    return Scalars.choose(
        Texts.isEmpty(letters),
        Texts.EMPTY,
        texts.left(Texts.join(initial, code, Scalars.text("000")), Scalars.whole(4)));
  }
}
