package dev.downstage.sql.postgres;

import dev.downstage.core.scalar.RegexOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.TextOperations;
import dev.downstage.sql.dialect.Forms;
import dev.downstage.sql.dialect.Refusal;
import dev.downstage.sql.tree.Sql;

/** Occurrences and regular expressions in PostgreSQL. */
final class PostgresSearches {
  /**
   * The text split at the first character of each occurrence. The rest of the part is only looked
   * at, so occurrences may overlap.
   */
  private static final String PIECES =
      "regexp_split_to_array({0}, "
          + quoted("left({1}, 1)")
          + " || '(?=' || "
          + quoted("substr({1}, 2)")
          + " || ')')";

  private PostgresSearches() {}

  static void add(Forms forms) {
    forms.add(
        TextOperations.SPAN,
        "char_length(array_to_string((string_to_array({0}, {1}))[1:{2}], {1}))");
    forms.add(
        TextOperations.OCCURRENCES,
        "CASE WHEN strpos({0}, {1}) = 0 THEN 0 WHEN strpos({0}, {1}) > 0 AND {1} = '' THEN 0 ELSE"
            + " cardinality("
            + PIECES
            + ") - 1 END");
    // A position past the end means that there are too few occurrences.
    forms.add(
        TextOperations.OCCURRENCE,
        "CASE WHEN strpos({0}, {1}) * sign({2}) = 0 THEN 0 WHEN strpos({0}, {1}) * sign({2}) = 1"
            + " AND {1} = '' THEN 1 ELSE (char_length(array_to_string(("
            + PIECES
            + ")[1:{2}], '.')) + 1) % (char_length({0}) + 1) END");
    forms.add(TextOperations.REWRITE, "regexp_replace({0}, {1}, {2}, 'g')");
    forms.add(RegexOperations.MATCH, (call, in) -> PostgresText.matches(in.get(0), pattern(call)));
    forms.add(
        RegexOperations.SEARCH,
        (call, in) ->
            Sql.of(
                "CASE WHEN {0} !~ {1} THEN -1 ELSE char_length(regexp_replace({0}, {2}, '')) END",
                in.get(0), Sql.string(pattern(call)), Sql.string(pattern(call) + ".*")));
    forms.add(
        RegexOperations.REPLACE,
        (call, in) ->
            Sql.of(
                "regexp_replace({0}, {1}, replace({2}, '\\', '\\\\'), 'g')",
                in.get(0), Sql.string(pattern(call)), in.get(2)));
  }

  private static String quoted(String text) {
    return "regexp_replace(" + text + ", '[][\\\\.{}()*+?^$|]', '\\\\\\&', 'g')";
  }

  private static String pattern(Scalar.Call call) {
    return RegexOperations.sharedPattern(call)
        .orElseThrow(
            () ->
                new Refusal(
                    "PostgreSQL might match this regular expression differently",
                    call.operation()));
  }
}
