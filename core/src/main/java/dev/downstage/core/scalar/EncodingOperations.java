package dev.downstage.core.scalar;

import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Text as UTF-8 bytes, and numbers in other bases. Hexadecimal digits are written in upper case.
 * Whatever is to be decoded has been checked, since a database would raise an error.
 */
public final class EncodingOperations {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();
  private static final Pattern RESERVED = Pattern.compile("[^A-Za-z0-9._~-]+");

  /** Of text or of a binary value. */
  public static final Operation BYTE_LENGTH =
      Operation.of(
          "RawLength", in -> (long) (in.get(0) instanceof byte[] raw ? raw : bytes(in)).length);

  /** The character whose code point is above zero. */
  public static final Operation CHARACTER =
      Operation.of("a character by its code", in -> Character.toString(in.small(0)));

  public static final Operation TEXT_TO_HEX =
      Operation.of("text as hexadecimal bytes", in -> HEX.formatHex(bytes(in)));

  /** The bytes that pairs of hexadecimal digits spell, or NULL. */
  public static final Operation HEX_TO_BINARY =
      Operation.of(
          "reading bytes from text",
          in ->
              in.text(0).length() % 2 == 0 && in.text(0).chars().allMatch(HexFormat::isHexDigit)
                  ? HexFormat.of().parseHex(in.text(0))
                  : null,
          Operation.Trait.MAKES_NULLS);

  public static final Operation HEX_TO_TEXT =
      Operation.of(
          "hexadecimal bytes as text",
          in -> new String(HEX.parseHex(in.text(0)), StandardCharsets.UTF_8));

  /** Eight binary digits for each two hexadecimal ones. */
  public static final Operation HEX_TO_BITS =
      Operation.of("bytes as binary digits", in -> regroup(in.text(0), 1, 16, 4, 2));

  public static final Operation BITS_TO_HEX =
      Operation.of("binary digits as bytes", in -> regroup(in.text(0), 4, 2, 1, 16));

  public static final Operation TO_BASE64 =
      Operation.of("StringToBase64", in -> Base64.getEncoder().encodeToString(bytes(in)));

  public static final Operation BASE64_TO_HEX =
      Operation.of("Base64ToString", in -> HEX.formatHex(Base64.getDecoder().decode(in.text(0))));

  public static final Operation URL_ENCODE =
      Operation.of(
          "UrlEncode", in -> RESERVED.matcher(in.text(0)).replaceAll(run -> escape(run.group())));

  public static final Operation URL_DECODE = Operation.of("UrlDecode", in -> unescape(bytes(in)));

  // The numbers are never negative, and int64 holds them.
  public static final Operation WRITE_HEX =
      Operation.of("Dtx", in -> Long.toHexString(in.whole(0)).toUpperCase(Locale.ROOT));
  public static final Operation READ_HEX =
      Operation.of("Xtd", in -> Long.parseLong(in.text(0), 16));
  public static final Operation READ_BITS =
      Operation.of("reading a binary number", in -> Long.parseLong(in.text(0), 2));

  private EncodingOperations() {}

  private static byte[] bytes(Operands in) {
    return in.text(0).getBytes(StandardCharsets.UTF_8);
  }

  private static String escape(String text) {
    return HEX.withPrefix("%").formatHex(text.getBytes(StandardCharsets.UTF_8));
  }

  private static String unescape(byte[] bytes) {
    int length = 0;
    for (int at = 0; at < bytes.length; at++) {
      byte next = bytes[at];
      if (next == '%') {
        next =
            (byte)
                (16 * HexFormat.fromHexDigit(bytes[at + 1])
                    + HexFormat.fromHexDigit(bytes[at + 2]));
        at += 2;
      }
      bytes[length++] = next;
    }
    return new String(bytes, 0, length, StandardCharsets.UTF_8);
  }

  private static String regroup(String digits, int width, int base, int newWidth, int newBase) {
    StringBuilder result = new StringBuilder();
    for (int at = 0; at < digits.length(); at += width) {
      String group = Integer.toString(Integer.parseInt(digits, at, at + width, base), newBase);
      result.append("0".repeat(newWidth - group.length())).append(group);
    }
    return result.toString().toUpperCase(Locale.ROOT);
  }
}
