package dev.downstage.sql.mariadb;

import dev.downstage.core.scalar.RegexOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.scalar.TextOperations;
import dev.downstage.sql.dialect.Forms;
import dev.downstage.sql.dialect.Refusal;
import dev.downstage.sql.tree.Sql;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Occurrences and regular expressions in MariaDB, whose engine is PCRE. */
final class MariaDbPatterns {
  /** An escape, a set, or a bare dollar, which in PCRE also matches before a last line end. */
  private static final Pattern PART =
      Pattern.compile("\\\\.|\\[\\^?]?(?:[^]\\\\]|\\\\.)*+]|\\$", Pattern.DOTALL);

  /**
   * The first character of an occurrence. The rest is only looked at, so occurrences may overlap.
   */
  private static final String START = "'(?s)(?=', " + quoted("{1}") + ", ').'";

  private static final String COUNT =
      "char_length({0}) - char_length(regexp_replace({0}, concat(" + START + "), ''))";

  private MariaDbPatterns() {}

  static void add(Forms forms) {
    forms.add(TextOperations.MATCHES, (call, in) -> matches(in.get(0), (String) call.constant(1)));
    forms.add(
        TextOperations.EXTRACT,
        (call, in) ->
            Sql.of(
                "CASE WHEN {0} REGEXP {1} THEN nullif(regexp_replace({0}, {1}, '\\\\1'), '') END",
                in.get(0), whole((String) call.constant(1))));
    forms.add(
        TextOperations.SQUEEZE,
        (call, in) -> replace(in.get(0), call, ((String) call.constant(2)).replace("\\", "\\\\")));
    forms.add(
        TextOperations.REWRITE, (call, in) -> replace(in.get(0), call, (String) call.constant(2)));
    forms.add(TextOperations.OCCURRENCES, "((" + COUNT + ") * ({1} <> ''))");
    forms.add(
        TextOperations.OCCURRENCE,
        "CASE WHEN {1} = '' OR {2} < 2 THEN instr({0}, {1}) * sign({2}) WHEN {2} > "
            + COUNT
            + " THEN 0"
            + " ELSE char_length(regexp_substr({0}, concat('(?s)\\\\A(?>.*?', "
            + START
            + ", '){', {2}, '}'))) END");
    forms.add(RegexOperations.MATCH, (call, in) -> matches(in.get(0), shared(call)));
    forms.add(
        RegexOperations.SEARCH,
        (call, in) -> Sql.of("(regexp_instr({0}, {1}) - 1)", in.get(0), anywhere(shared(call))));
    forms.add(
        RegexOperations.REPLACE,
        (call, in) ->
            Sql.of(
                "regexp_replace({0}, {1}, replace({2}, '\\\\', '\\\\\\\\'))",
                in.get(0), anywhere(shared(call)), in.get(2)));
  }

  static Sql matches(Sql text, String pattern) {
    return Sql.of("{0} REGEXP {1}", text, whole(pattern));
  }

  /** A pattern for any one of the text's characters. */
  static Sql oneOf(Scalar characters, Sql written) {
    return Scalars.valueOf(characters)
        .map(
            text ->
                MariaDbDialect.string(
                    "[" + ((String) text).replaceAll("\\p{Punct}", "\\\\$0") + "]"))
        .orElseGet(
            () ->
                Sql.of(
                    "CASE WHEN {0} = '' THEN '[^\\\\s\\\\S]' ELSE concat('[', "
                        + quoted("{0}")
                        + ", ']') END",
                    written));
  }

  private static String quoted(String text) {
    return "regexp_replace(" + text + ", '[!-/:-@[-`{-~]', '\\\\\\\\\\\\0')";
  }

  private static Sql replace(Sql text, Scalar.Call call, String replacement) {
    return Sql.of(
        "regexp_replace({0}, {1}, {2})",
        text, anywhere((String) call.constant(1)), MariaDbDialect.string(replacement));
  }

  private static Sql whole(String pattern) {
    return anywhere("^(?:" + pattern + ")$");
  }

  private static Sql anywhere(String pattern) {
    return MariaDbDialect.string(
        "(?s)"
            + PART.matcher(pattern)
                .replaceAll(
                    part ->
                        Matcher.quoteReplacement(part.group().equals("$") ? "\\z" : part.group())));
  }

  private static String shared(Scalar.Call call) {
    return RegexOperations.sharedPattern(call)
        .orElseThrow(
            () ->
                new Refusal(
                    "MariaDB might match this regular expression differently", call.operation()));
  }
}
