package dev.downstage.sql.duckdb;

import dev.downstage.core.scalar.BitOperations;
import dev.downstage.core.scalar.CodePointOperations;
import dev.downstage.sql.dialect.Forms;

/** Bits, bytes and code points in DuckDB. */
final class DuckDbBits {
  private DuckDbBits() {}

  static void add(Forms forms) {
    forms.add(BitOperations.AND, "{0} & {1}");
    forms.add(BitOperations.OR, "{0} | {1}");
    forms.add(BitOperations.EXCLUSIVE_OR, "xor({0}, {1})");
    forms.add(BitOperations.TO_DIGITS, "bin({0})");
    forms.add(BitOperations.FROM_DIGITS, "CAST(CAST({0} AS BIT) AS BIGINT)");
    forms.add(CodePointOperations.CHARACTER, "chr({0})");
    // unicode() gives -1 for the empty string.
    forms.add(CodePointOperations.FIRST_CODE, "CASE WHEN {0} = '' THEN 0 ELSE unicode({0}) END");
    forms.add(
        CodePointOperations.BYTE_AT,
        "CAST('0x0' || substring(hex({0}), 2 * {1} + 1, 2) AS INTEGER)");
    forms.add(CodePointOperations.ENCODE, "encode({0})");
    forms.add(
        CodePointOperations.DECODE,
        "CASE WHEN NOT contains(try(decode({0})), chr(0)) THEN try(decode({0})) END");
  }
}
