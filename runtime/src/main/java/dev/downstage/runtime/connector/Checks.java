package dev.downstage.runtime.connector;

import dev.downstage.core.catalog.Rules;
import dev.downstage.sql.tree.Lexicon;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Turns a table's CHECK constraint into a test of other values. */
public final class Checks {
  private Checks() {}

  /**
   * The constraint as it is, over one row that has the table's names.
   *
   * @param opening and {@code closing} give a value the type of a column
   */
  public static Rules.Condition overRow(
      String name,
      String expression,
      List<String> columns,
      String opening,
      UnaryOperator<String> closing) {
    List<String> pieces = new ArrayList<>();
    String next = "SELECT " + expression + " FROM (SELECT ";
    for (String column : columns) {
      pieces.add(next + (pieces.isEmpty() ? "" : ", ") + opening);
      next = closing.apply(column) + " AS " + Lexicon.STANDARD.quoted(column);
    }
    pieces.add(next + ") AS checked");
    return new Rules.Condition(Optional.of(name), pieces, columns);
  }
}
