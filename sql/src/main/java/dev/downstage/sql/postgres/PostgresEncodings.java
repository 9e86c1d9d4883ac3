package dev.downstage.sql.postgres;

import dev.downstage.core.scalar.EncodingOperations;
import dev.downstage.sql.dialect.Forms;

/**
 * Bytes and bases in PostgreSQL. No form is a subquery, since an operand may be a window function
 * or an aggregate, which would then belong to the subquery.
 */
final class PostgresEncodings {
  private static final String HEX = "encode(convert_to({0}, 'UTF8'), 'hex')";

  /** Each byte as a space and two digits, so that a pattern cannot match across two. */
  private static final String BYTES = "regexp_replace(" + HEX + ", '(..)', ' \\1', 'g')";

  private PostgresEncodings() {}

  static void add(Forms forms) {
    forms.add(EncodingOperations.BYTE_LENGTH, "octet_length({0})");
    forms.add(EncodingOperations.CHARACTER, "chr({0})");
    forms.add(EncodingOperations.TEXT_TO_HEX, upper(HEX));
    forms.add(EncodingOperations.HEX_TO_TEXT, text("{0}"));
    forms.add(EncodingOperations.HEX_TO_BITS, "CAST(CAST('x' || {0} AS varbit) AS text)");
    // The wire format of a bit string is four bytes of length, and then its bytes.
    forms.add(
        EncodingOperations.BITS_TO_HEX,
        upper("encode(substr(varbit_send(CAST({0} AS varbit)), 5), 'hex')"));
    // encode() breaks the line after 76 characters.
    forms.add(
        EncodingOperations.TO_BASE64,
        "replace(encode(convert_to({0}, 'UTF8'), 'base64'), chr(10), '')");
    forms.add(EncodingOperations.BASE64_TO_HEX, upper("encode(decode({0}, 'base64'), 'hex')"));
    forms.add(EncodingOperations.URL_ENCODE, urlEncode());
    forms.add(EncodingOperations.URL_DECODE, urlDecode());
    forms.add(EncodingOperations.WRITE_HEX, upper("to_hex({0})"));
    forms.add(
        EncodingOperations.READ_HEX, "CAST(CAST('x' || lpad({0}, 16, '0') AS bit(64)) AS bigint)");
    forms.add(EncodingOperations.READ_BITS, "CAST(CAST(lpad({0}, 64, '0') AS bit(64)) AS bigint)");
  }

  private static String upper(String hex) {
    return "translate(" + hex + ", 'abcdef', 'ABCDEF')";
  }

  private static String text(String hex) {
    return "convert_from(decode(" + hex + ", 'hex'), 'UTF8')";
  }

  /** A reserved byte becomes 25, which is %, and the bytes of its own two digits. */
  private static String urlEncode() {
    String hex =
        "regexp_replace("
            + BYTES
            + ", ' (?!2[de]|3[0-9]|[46][1-9a-f]|[57][0-9a]|5f|7e)(.)(.)', '25<\\1<\\2', 'g')";
    for (int letter = 1; letter <= 6; letter++) {
      hex =
          "replace(" + hex + ", '<" + Character.forDigit(9 + letter, 16) + "', '4" + letter + "')";
    }
    return text("replace(" + hex + ", '<', '3')");
  }

  /** The two bytes after a 25 become the digits that they stand for. */
  private static String urlDecode() {
    String hex = "regexp_replace(" + BYTES + ", ' 25 (..) (..)', '<\\1<\\2', 'g')";
    for (int letter = 1; letter <= 6; letter++) {
      hex =
          "regexp_replace("
              + hex
              + ", '<[46]"
              + letter
              + "', '"
              + Character.forDigit(9 + letter, 16)
              + "', 'g')";
    }
    return text("replace(" + hex + ", '<3', '')");
  }
}
