package dev.downstage.sql.tree;

import java.util.List;

/** A statement or a query as it is sent, and the Java functions that it calls. */
public record SqlText(String text, List<JavaFunction> functions) {
  public static SqlText of(String text) {
    return new SqlText(text, List.of());
  }

  public static SqlText of(String template, Sql... operands) {
    return Lexicon.STANDARD.statement(template, operands);
  }

  /** This query inside a statement. */
  public SqlText within(SqlText before, SqlText after) {
    return new SqlText(
        before.text + "\n" + text + (after.text.isEmpty() ? "" : "\n" + after.text), functions);
  }

  public SqlText after(SqlText before) {
    return within(before, of(""));
  }
}
