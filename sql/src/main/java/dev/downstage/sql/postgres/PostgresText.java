package dev.downstage.sql.postgres;

import dev.downstage.core.scalar.TextOperations;
import dev.downstage.sql.dialect.Forms;
import dev.downstage.sql.tree.Sql;
import java.util.Map;
import java.util.Optional;

/** Text in a PostgreSQL database whose encoding is UTF8. */
final class PostgresText {
  private PostgresText() {}

  static void add(Forms forms, Optional<String> caseCollation) {
    forms.add(TextOperations.LENGTH, "char_length({0})");
    forms.add(TextOperations.SUBSTRING, "substr({0}, {1}, {2})");
    forms.add(TextOperations.RIGHT, "right({0}, {1})");
    forms.add(TextOperations.POSITION, "strpos({0}, {1})");
    forms.add(TextOperations.REPLACE, "replace({0}, {1}, {2})");
    forms.add(TextOperations.TRANSLATE, "translate({0}, {1}, {2})");
    forms.add(TextOperations.FIELD, "split_part({0}, {1}, {2})");
    forms.add(TextOperations.TRIM_START, "ltrim({0}, {1})");
    forms.add(TextOperations.TRIM_END, "rtrim({0}, {1})");
    forms.add(TextOperations.TRIM_BOTH, "btrim({0}, {1})");
    forms.add(TextOperations.REPEAT, "repeat({0}, {1})");
    forms.add(TextOperations.MD5, "md5({0})");
    forms.add(TextOperations.REVERSE, "reverse({0})");
    PostgresSearches.add(forms);
    PostgresEncodings.add(forms);
    forms.infix(TextOperations.LIKE, "LIKE", Sql.Binding.COMPARISON);
    forms.add(TextOperations.MATCHES, (call, in) -> matches(in.get(0), (String) call.constant(1)));
    forms.add(
        TextOperations.EXTRACT,
        (call, in) ->
            Sql.of("substring({0} FROM {1})", in.get(0), whole((String) call.constant(1))));
    forms.add(
        TextOperations.SQUEEZE,
        (call, in) ->
            Sql.of(
                "regexp_replace({0}, {1}, {2}, 'g')",
                in.get(0),
                in.get(1),
                Sql.string(((String) call.constant(2)).replace("\\", "\\\\"))));
    // Under "C" only ASCII changes case, and under ICU one letter may become two.
    // A server that knows Unicode 16 has capitals for two letters that have none elsewhere.
    String upper = "translate(upper({0}), 'ꟜꟋ', 'ƛɤ')";
    caseCollation.ifPresent(
        collation ->
            Map.of(TextOperations.UPPER, upper, TextOperations.LOWER, "lower({0})")
                .forEach(
                    (operation, template) ->
                        forms.add(
                            operation,
                            (call, in) ->
                                PostgresDialect.byCodePoint(
                                    Sql.of(
                                        template,
                                        PostgresDialect.collated(in.get(0), collation))))));
  }

  static Sql matches(Sql text, String pattern) {
    return Sql.of("{0} ~ {1}", text, whole(pattern));
  }

  private static Sql whole(String pattern) {
    return Sql.string("^(?:" + pattern + ")$");
  }
}
