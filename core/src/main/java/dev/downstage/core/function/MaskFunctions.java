package dev.downstage.core.function;

import dev.downstage.core.compute.Conversions;
import dev.downstage.core.scalar.EncodingOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.scalar.TextOperations;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The twelve ways to mask: everything or not punctuation, by code or character, keeping an end. */
final class MaskFunctions {
  /** All past ASCII counts as a letter, so that no name shows through in any script. */
  private static final String LETTER = "[^\\x00-/:-@\\[-`{-\\x7f]";

  static final List<Definition> ALL =
      Stream.of(false, true)
          .flatMap(
              format ->
                  Stream.of(false, true)
                      .flatMap(
                          byCharacter ->
                              Arrays.stream(Kept.values())
                                  .map(kept -> new Mask(format, byCharacter, kept).definition())))
          .toList();

  private enum Kept {
    NOTHING("", ""),
    FIRST("KeepFirst", ", but for the first `count` characters"),
    LAST("KeepLast", ", but for the last `count` characters");

    private final String suffix;
    private final String description;

    Kept(String suffix, String description) {
      this.suffix = suffix;
      this.description = description;
    }
  }

  private record Mask(boolean format, boolean byCharacter, Kept kept) {
    Definition definition() {
      String name =
          "MaskData" + (format ? "Format" : "") + (byCharacter ? "WithChar" : "") + kept.suffix;
      boolean counted = kept != Kept.NOTHING;
      return Texts.define(
          name + (counted ? "(text, count, " : "(text, ") + (byCharacter ? "[mask])" : "[code])"),
          (format ? "Masks letters, digits and all past ASCII" : "Masks the text")
              + kept.description
              + (byCharacter
                  ? ", with `*` or the mask's first character."
                  : ", with `*` or the character of that code, from 1 to 255."),
          name + (counted ? "('AB-1234', 2, " : "('AB-1234', ") + (byCharacter ? "'x')" : "35)"),
          this::lower);
    }

    private Scalar lower(Texts texts) {
      Scalar text = texts.text(0);
      if (kept == Kept.NOTHING) {
        return Scalars.retype(hide(texts, text, mask(texts, 1)), TextFunctions.noLongerThan(text));
      }
      Scalar count = texts.count(1, 0);
      Scalar hidden = texts.in().clamp(texts.minus(texts.length(text), count), 0);
      Scalar mask = mask(texts, 2);
      Scalar result =
          kept == Kept.FIRST
              ? Texts.join(texts.left(text, count), hide(texts, texts.right(text, hidden), mask))
              : Texts.join(hide(texts, texts.left(text, hidden), mask), texts.right(text, count));
      return Scalars.retype(result, TextFunctions.noLongerThan(text));
    }

    private Scalar hide(Texts texts, Scalar text, Scalar mask) {
      return format
          ? texts.replace(texts.rewrite(text, LETTER, "x"), Scalars.text("x"), mask)
          : texts.apply(TextOperations.REPEAT, mask, texts.length(text));
    }

    private Scalar mask(Texts texts, int index) {
      if (!texts.in().has(index)) {
        return Scalars.text("*");
      }
      if (byCharacter) {
        return texts.character(index, "the mask is empty");
      }
      Scalar code = texts.count(index, 0);
      return texts.apply(
          EncodingOperations.CHARACTER,
          texts.checked(
              code,
              Conversions.between(code, Texts.ONE, Scalars.whole(255)),
              "the mask's code is not from 1 to 255"));
    }
  }

  private MaskFunctions() {}
}
