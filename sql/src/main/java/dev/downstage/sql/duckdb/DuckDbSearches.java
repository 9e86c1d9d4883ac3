package dev.downstage.sql.duckdb;

import dev.downstage.core.scalar.RegexOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.TextOperations;
import dev.downstage.sql.dialect.Forms;
import dev.downstage.sql.dialect.Refusal;
import dev.downstage.sql.tree.Sql;

/** Occurrences and regular expressions in DuckDB. */
final class DuckDbSearches {
  /**
   * The offsets of the occurrences, in bytes: slicing text would count its characters anew each
   * time.
   */
  private static final String STARTS =
      "list_filter(range(1, strlen({0}) - strlen({1}) + 2), lambda \"its place\":"
          + " array_slice(encode({0}), \"its place\", \"its place\" + strlen({1}) - 1) ="
          + " encode({1}))";

  private DuckDbSearches() {}

  static void add(Forms forms) {
    // array_to_string() takes only a constant separator, and string_split() ignores a NULL one.
    forms.add(
        TextOperations.SPAN,
        "CAST(length(array_to_string(list_slice(string_split({0}, {1}), 1, {2}), ''))"
            + " + (len(list_slice(string_split({0}, {1}), 1, {2})) - 1) * length({1}) AS INTEGER)");
    forms.add(
        TextOperations.OCCURRENCES,
        "CASE sign(strpos({0}, {1}) * strlen({1})) WHEN 0 THEN 0 WHEN 1 THEN CAST(len("
            + STARTS
            + ") AS INTEGER) END");
    forms.add(
        TextOperations.OCCURRENCE,
        "CASE sign(strpos({0}, {1}) * {2}) WHEN 0 THEN 0 WHEN 1 THEN CASE WHEN {1} = '' THEN 1"
            + " ELSE CAST(coalesce(length(decode(array_slice(encode({0}), 1, list_extract("
            + STARTS
            + ", {2}) - 1))) + 1, 0) AS INTEGER) END END");
    forms.add(TextOperations.REWRITE, "regexp_replace({0}, {1}, {2}, 'gs')");
    forms.add(RegexOperations.MATCH, (call, in) -> DuckDbText.matches(in.get(0), pattern(call)));
    forms.add(
        RegexOperations.SEARCH,
        (call, in) ->
            Sql.of(
                "CASE WHEN NOT regexp_matches({0}, {1}) THEN -1"
                    + " ELSE CAST(length(regexp_replace({0}, {2}, '', 's')) AS INTEGER) END",
                in.get(0), Sql.string(pattern(call)), Sql.string(pattern(call) + ".*")));
    forms.add(
        RegexOperations.REPLACE,
        (call, in) ->
            Sql.of(
                "regexp_replace({0}, {1}, replace({2}, '\\', '\\\\'), 'g')",
                in.get(0), Sql.string(pattern(call)), in.get(2)));
  }

  private static String pattern(Scalar.Call call) {
    return RegexOperations.sharedPattern(call)
        .orElseThrow(
            () ->
                new Refusal(
                    "DuckDB might match this regular expression differently", call.operation()));
  }
}
