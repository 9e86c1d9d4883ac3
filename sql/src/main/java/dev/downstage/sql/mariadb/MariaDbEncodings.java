package dev.downstage.sql.mariadb;

import dev.downstage.core.scalar.CodePointOperations;
import dev.downstage.core.scalar.EncodingOperations;
import dev.downstage.sql.dialect.Forms;
import dev.downstage.sql.dialect.StandardSql;
import dev.downstage.sql.tree.Sql;
import java.util.List;
import java.util.Locale;

/** Bytes, bases and code points in MariaDB. */
final class MariaDbEncodings {
  private MariaDbEncodings() {}

  static void add(Forms forms) {
    // char() skips a NULL.
    String character = "CASE WHEN {0} IS NOT NULL THEN " + text("char({0} USING utf32)") + " END";
    forms.add(CodePointOperations.CHARACTER, character);
    forms.add(EncodingOperations.CHARACTER, character);
    forms.add(CodePointOperations.FIRST_CODE, "ord(CONVERT(left({0}, 1) USING utf32))");
    forms.add(CodePointOperations.BYTE_AT, "ascii(substr({0}, {1} + 1, 1))");
    forms.add(CodePointOperations.ENCODE, "CAST({0} AS BINARY)");
    // CONVERT puts a question mark for a bad byte.
    forms.add(
        CodePointOperations.DECODE,
        (call, in) ->
            new Sql.Case(
                List.of(
                    MariaDbPatterns.matches(
                        Sql.of("lower(hex({0}))", in.get(0)), StandardSql.UTF8_IN_HEX),
                    MariaDbDialect.utf8(in.get(0)))));
    forms.add(EncodingOperations.BYTE_LENGTH, "octet_length({0})");
    forms.add(EncodingOperations.TEXT_TO_HEX, "hex({0})");
    forms.add(EncodingOperations.HEX_TO_TEXT, text("unhex({0})"));
    forms.add(EncodingOperations.HEX_TO_BITS, hexToBits());
    forms.add(EncodingOperations.BITS_TO_HEX, bitsToHex());
    // to_base64() breaks the line after 76 characters.
    forms.add(EncodingOperations.TO_BASE64, "replace(to_base64({0}), '\\n', '')");
    forms.add(EncodingOperations.BASE64_TO_HEX, "hex(from_base64({0}))");
    forms.add(EncodingOperations.URL_ENCODE, text("unhex(" + urlEncode() + ")"));
    forms.add(EncodingOperations.URL_DECODE, text("unhex(" + urlDecode() + ")"));
    forms.add(EncodingOperations.WRITE_HEX, "hex({0})");
    forms.add(EncodingOperations.READ_HEX, "CAST(conv({0}, 16, 10) AS SIGNED)");
    forms.add(EncodingOperations.READ_BITS, "CAST(conv({0}, 2, 10) AS SIGNED)");
  }

  private static String text(String bytes) {
    return "(CONVERT(" + bytes + " USING utf8mb4) COLLATE " + MariaDbDialect.COLLATION + ")";
  }

  private static String replace(String text, String old, String replacement) {
    return "replace(" + text + ", '" + old + "', '" + replacement + "')";
  }

  private static String digit(int value) {
    return Integer.toHexString(value).toUpperCase(Locale.ROOT);
  }

  private static String bits(int value) {
    return Integer.toBinaryString(16 + value).substring(1);
  }

  /** conv() stops at 64 bits. The bits are letters until the last digit is gone. */
  private static String hexToBits() {
    String text = "upper({0})";
    for (int value = 0; value < 16; value++) {
      text = replace(text, digit(value), bits(value).replace('0', 'o').replace('1', 'i'));
    }
    return replace(replace(text, "o", "0"), "i", "1");
  }

  private static String bitsToHex() {
    String text = "regexp_replace({0}, '....', '<\\\\0')";
    for (int value = 0; value < 16; value++) {
      text = replace(text, "<" + bits(value), digit(value));
    }
    return text;
  }

  /**
   * In hexadecimal, a reserved byte becomes 25, which is %, and the bytes of its own two digits.
   */
  private static String urlEncode() {
    String hex =
        "regexp_replace(hex({0}),"
            + " '\\\\G(?:2[DE]|3[0-9]|[46][1-9A-F]|[57][0-9A]|5F|7E)*+\\\\K(.)(.)',"
            + " '25<\\\\1<\\\\2')";
    for (int letter = 1; letter <= 6; letter++) {
      hex = replace(hex, "<" + digit(9 + letter), "4" + letter);
    }
    return replace(hex, "<", "3");
  }

  /** The two bytes after a 25 become the digits that they stand for. */
  private static String urlDecode() {
    String hex = "regexp_replace(hex({0}), '\\\\G(?:..)*?\\\\K25(..)(..)', '<\\\\1<\\\\2')";
    for (int letter = 1; letter <= 6; letter++) {
      hex =
          replace(replace(hex, "<4" + letter, digit(9 + letter)), "<6" + letter, digit(9 + letter));
    }
    return replace(hex, "<3", "");
  }
}
