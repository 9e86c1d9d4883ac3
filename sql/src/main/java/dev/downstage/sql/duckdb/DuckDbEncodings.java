package dev.downstage.sql.duckdb;

import dev.downstage.core.scalar.EncodingOperations;
import dev.downstage.core.type.Type;
import dev.downstage.sql.dialect.Forms;
import dev.downstage.sql.tree.Template;

/** Bytes and bases in DuckDB. */
final class DuckDbEncodings {
  private DuckDbEncodings() {}

  static void add(Forms forms) {
    forms.add(
        EncodingOperations.BYTE_LENGTH,
        (call, in) ->
            Template.fill(
                call.operandType(0).is(Type.Kind.BINARY)
                    ? "CAST(octet_length({0}) AS INTEGER)"
                    : "CAST(strlen({0}) AS INTEGER)",
                in));
    forms.add(EncodingOperations.CHARACTER, "chr({0})");
    forms.add(EncodingOperations.TEXT_TO_HEX, "hex({0})");
    forms.add(EncodingOperations.HEX_TO_TEXT, "decode(unhex({0}))");
    // There is no empty bit string, so each of these two works on one byte more.
    forms.add(
        EncodingOperations.HEX_TO_BITS,
        "right(CAST(CAST(unhex('00' || {0}) AS BIT) AS VARCHAR), 4 * length({0}))");
    forms.add(
        EncodingOperations.BITS_TO_HEX,
        "substring(hex(CAST(CAST('00000000' || {0} AS BIT) AS BLOB)), 3)");
    forms.add(EncodingOperations.TO_BASE64, "to_base64(encode({0}))");
    forms.add(EncodingOperations.BASE64_TO_HEX, "hex(from_base64({0}))");
    forms.add(EncodingOperations.URL_ENCODE, "url_encode({0})");
    forms.add(EncodingOperations.URL_DECODE, "url_decode({0})");
    forms.add(EncodingOperations.WRITE_HEX, "to_base({0}, 16)");
    forms.add(EncodingOperations.READ_HEX, "CAST('0x' || {0} AS BIGINT)");
    forms.add(EncodingOperations.READ_BITS, "CAST('0b' || {0} AS BIGINT)");
  }
}
