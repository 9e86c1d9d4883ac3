package dev.downstage.sql.dialect;

import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.catalog.TableName;
import dev.downstage.core.type.Type;
import dev.downstage.sql.tree.Sql;
import dev.downstage.sql.tree.SqlText;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** How a database makes, guards and drops tables and views. */
public interface Definitions {
  /** The type that a column of the flow's has in a table that Downstage creates. */
  Type storedType(Type type);

  /** The type of a created column; {@code type} is one that {@link #storedType} gave. */
  Sql columnType(Type type);

  /** As {@link #storedType}, for one of so many columns of a primary key. */
  default Type keyType(Type type, int columns) {
    return storedType(type);
  }

  default Sql keyColumnType(Type type, int columns) {
    return columnType(type);
  }

  /** The statements that create a table with its comment, given one that ends after its columns. */
  default List<SqlText> finish(SqlText create, TableName table, Optional<String> comment) {
    return Stream.concat(
            Stream.of(create),
            comment
                .map(
                    text ->
                        SqlText.of(
                            "COMMENT ON TABLE {0} IS {1}", Sql.table(table), Sql.string(text)))
                .stream())
        .toList();
  }

  /**
   * Creates a work table. A name of one part is temporary.
   *
   * @param joinedOn the columns by which the next step looks its rows up
   * @param rows the query that fills it, if one does
   */
  SqlText createWorkTable(
      TableName name,
      List<StoredColumn> columns,
      List<StoredColumn> joinedOn,
      Optional<SqlText> rows);

  /** What makes a newly filled work table ready to be read, if anything. */
  default Optional<SqlText> analyze(TableName name) {
    return Optional.empty();
  }

  /** Whether a work table of this name goes by itself when the connection ends. */
  default boolean isTemporary(TableName name) {
    return name.qualifiers().isEmpty();
  }

  /** What makes other programs that write the table wait until the run ends, and lets them read. */
  default Optional<SqlText> lock(TableName name) {
    return Optional.empty();
  }

  /** Whether the name would be kept whole. */
  boolean holdsName(String name);
}
