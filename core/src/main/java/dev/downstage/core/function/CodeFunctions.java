package dev.downstage.core.function;

import dev.downstage.core.scalar.EncodingOperations;
import dev.downstage.core.scalar.Operation;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.scalar.TextOperations;
import dev.downstage.core.type.Type;
import java.util.List;
import java.util.Locale;

/** BASIC's conversion codes, and numbers in other bases. */
final class CodeFunctions {
  static final List<Definition> ALL =
      List.of(
          Texts.define(
              "Dtx(number, [width])",
              "A whole number in upper-case hexadecimal, padded with zeros to the width. A negative"
                  + " one is a row error.",
              "Dtx(255, 4)",
              CodeFunctions::padded),
          Texts.define(
              "Xtd(text)",
              "A hexadecimal number, which int64 must hold, as decimal text.",
              "Xtd('ff')",
              texts -> inward(texts, "MX")),
          Texts.define(
              "Iconv(text, code)",
              "Converts to the internal form of a [conversion code](text.md#conversion-codes).",
              "Iconv('9:30AM', 'MT')",
              texts -> inward(texts, code(texts, 1))),
          Texts.define(
              "Oconv(text, code)",
              "Converts from the internal form.",
              "Oconv('20000', 'D4/')",
              texts -> outward(texts, code(texts, 1))),
          Texts.define(
              "Conversion(text, code, direction)",
              "Iconv if the direction is `I`, and Oconv if it is `O` or `E`.",
              "Conversion('1010', 'MB', 'I')",
              texts ->
                  switch (code(texts, 2)) {
                    case "I" -> inward(texts, code(texts, 1));
                    case "O", "E" -> outward(texts, code(texts, 1));
                    default ->
                        throw texts
                            .in()
                            .problem(2, "there is no such direction", "choose from I, O");
                  }));

  private CodeFunctions() {}

  private static String code(Texts texts, int index) {
    return texts.in().constantText(index).toUpperCase(Locale.ROOT);
  }

  private static Scalar inward(Texts texts, String code) {
    return switch (code) {
      case "MX" -> read(texts, EncodingOperations.READ_HEX, "0*[0-7]?[0-9A-Fa-f]{1,15}", 16);
      case "MB" -> read(texts, EncodingOperations.READ_BITS, "0*[01]{1,63}", 63);
      case "MX0C" -> EncodingFunctions.fromHex(texts, texts.asciiUpper(texts.text(0)));
      case "MB0C" -> {
        Scalar bits = texts.text(0);
        Scalar valid =
            texts.checked(
                bits, texts.consistsOf(bits, "[01]{8}"), "the text is not bytes in binary");
        yield EncodingFunctions.fromHex(texts, texts.apply(EncodingOperations.BITS_TO_HEX, valid));
      }
      case "MT", "MTS" -> texts.in().conversions().text(CalendarCodes.readTime(texts));
      default -> texts.in().conversions().text(CalendarCodes.readDate(texts, code));
    };
  }

  private static Scalar outward(Texts texts, String code) {
    return switch (code) {
      case "MX" -> hex(texts);
      case "MB" -> texts.rewrite(bits(texts, hex(texts)), "^0*([01])", "\\1");
      case "MX0C" -> texts.apply(EncodingOperations.TEXT_TO_HEX, texts.text(0));
      case "MB0C" -> bits(texts, texts.apply(EncodingOperations.TEXT_TO_HEX, texts.text(0)));
      case "MCU" -> texts.apply(TextOperations.UPPER, texts.text(0));
      case "MCL" -> texts.apply(TextOperations.LOWER, texts.text(0));
      case "MT", "MTS" -> CalendarCodes.writeTime(texts, code.equals("MTS"));
      default -> CalendarCodes.writeDate(texts, code);
    };
  }

  private static Scalar bits(Texts texts, Scalar hex) {
    return texts.apply(EncodingOperations.HEX_TO_BITS, hex);
  }

  private static Scalar read(Texts texts, Operation reading, String pattern, int digits) {
    Scalar text = texts.text(0);
    Scalar valid =
        texts.checked(
            text,
            texts.matches(text, pattern),
            "the text is not a number in that base within int64");
    Scalar number =
        texts.in().apply(reading, Type.INT64, texts.right(valid, Scalars.whole(digits)));
    return texts.in().conversions().text(number);
  }

  private static Scalar hex(Texts texts) {
    Scalar number = texts.share(texts.in().as(0, Type.INT64));
    return texts.apply(
        EncodingOperations.WRITE_HEX,
        texts.checked(number, Texts.greater(number, Scalars.whole(-1)), "the number is negative"));
  }

  private static Scalar padded(Texts texts) {
    Scalar digits = texts.share(hex(texts));
    return texts.in().has(1)
        ? Texts.join(texts.filling(digits, "0", texts.count(1, 0)), digits)
        : digits;
  }
}
