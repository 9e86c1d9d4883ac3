package dev.downstage.core.catalog;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a table demands of its rows, and how they are found.
 *
 * @param uniqueKeys the primary key among them
 * @param collations by column, the collation in which its indexes are searched, where that must be
 *     named
 * @param rowAddress hidden columns that tell its rows apart within a transaction, if it has such
 */
public record Rules(
    List<List<String>> uniqueKeys,
    List<Parent> parents,
    List<Condition> conditions,
    Map<String, String> collations,
    List<StoredColumn> rowAddress) {
  public static final Rules NONE = new Rules(List.of(), List.of(), List.of(), Map.of(), List.of());

  /** A foreign key of the table's own. */
  public record Parent(List<String> columns, TableName table, List<String> referenced) {}

  /**
   * A test in the database's own words, which a row fails if it is false.
   *
   * @param name the constraint's; empty where it tests one value for its column's type
   * @param pieces the words, with the value of one of {@code columns} between each two
   */
  public record Condition(Optional<String> name, List<String> pieces, List<String> columns) {
    public static Condition ofType(String column, String before, String after) {
      return new Condition(Optional.empty(), List.of(before, after), List.of(column));
    }
  }
}
