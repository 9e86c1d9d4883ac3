package dev.downstage.sql.postgres;

import dev.downstage.core.scalar.BitOperations;
import dev.downstage.core.scalar.CodePointOperations;
import dev.downstage.sql.dialect.Forms;
import dev.downstage.sql.dialect.StandardSql;

/** Bits, bytes and code points in PostgreSQL. */
final class PostgresBits {

  private PostgresBits() {}

  static void add(Forms forms) {
    forms.add(BitOperations.AND, "{0} & {1}");
    forms.add(BitOperations.OR, "{0} | {1}");
    forms.add(BitOperations.EXCLUSIVE_OR, "{0} # {1}");
    forms.add(
        BitOperations.TO_DIGITS,
        "CASE WHEN {0} = 0 THEN '0' ELSE ltrim(CAST(CAST({0} AS bit(64)) AS text), '0') END");
    forms.add(BitOperations.FROM_DIGITS, "CAST(CAST({0} AS bit(64)) AS bigint)");
    forms.add(
        CodePointOperations.BYTE_AT,
        "CASE WHEN {1} < octet_length({0}) THEN get_byte({0}, {1}) WHEN {1} >= octet_length({0})"
            + " THEN 0 END");
  }

  /** For a database whose encoding is UTF8. */
  static void addCodePoints(Forms forms) {
    forms.add(CodePointOperations.CHARACTER, "chr({0})");
    forms.add(CodePointOperations.FIRST_CODE, "ascii({0})");
    forms.add(CodePointOperations.ENCODE, "convert_to({0}, 'UTF8')");
    // convert_from() raises an error at a bad byte.
    forms.add(
        CodePointOperations.DECODE,
        "CASE WHEN encode({0}, 'hex') ~ '^"
            + StandardSql.UTF8_IN_HEX
            + "$' THEN convert_from({0}, 'UTF8') END");
  }
}
