package dev.downstage.sql.tree;

import java.util.regex.Pattern;

/**
 * How a database marks names, strings and comments.
 *
 * @param opening finds the start of a string, a quoted name or a comment
 * @param backslashEscapes whether a backslash escapes the next character in any string
 */
public record Lexicon(
    String quote, Pattern opening, boolean backslashEscapes, boolean commentsNest) {
  public static final Lexicon STANDARD =
      new Lexicon(
          "\"",
          Pattern.compile(
              "(?<![\\w$])[eE]'|['\"]|--|/\\*|(?<![\\w$])\\$(?:[\\p{L}_][\\p{L}\\p{N}_]*)?\\$"),
          false,
          true);

  public String quoted(String name) {
    return quote + name.replace(quote, quote + quote) + quote;
  }

  public SqlText statement(String template, Sql... operands) {
    return Printer.print(Sql.of(template, operands), this);
  }
}
