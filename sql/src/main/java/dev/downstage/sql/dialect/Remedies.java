package dev.downstage.sql.dialect;

import dev.downstage.core.scalar.CastOperations;
import dev.downstage.core.scalar.CollationOperations;
import dev.downstage.core.scalar.Operation;
import dev.downstage.core.scalar.RegexOperations;
import dev.downstage.core.scalar.TimeOperations;
import java.util.Map;

/** What a user can write instead of an operation that a database refuses. */
final class Remedies {
  private static final String KEEP_EXACT =
      "keep the number a decimal from its source on, by declaring its type there";
  private static final String PLAIN_PATTERN =
      "make the pattern a constant, with no word boundary, and with one way to match at each place";

  private static final Map<Operation, String> KNOWN =
      Map.of(
          CastOperations.DOUBLE_TO_TEXT, KEEP_EXACT,
          CastOperations.DOUBLE_TO_DECIMAL, KEEP_EXACT,
          CastOperations.DOUBLE_TO_DECIMAL_BY_MODE, KEEP_EXACT,
          CollationOperations.KEY, "leave out the locale, so that text compares by code point",
          TimeOperations.CHANGE_ZONE, "give the zones as constant offsets, such as +01:00",
          RegexOperations.IS_VALID, PLAIN_PATTERN,
          RegexOperations.MATCH, PLAIN_PATTERN,
          RegexOperations.SEARCH, PLAIN_PATTERN,
          RegexOperations.REPLACE, PLAIN_PATTERN);

  private Remedies() {}

  static String of(Operation operation) {
    return KNOWN.getOrDefault(
        operation,
        "write it with functions that the function reference lists as pushed, or compute it in a"
            + " source's sql");
  }
}
