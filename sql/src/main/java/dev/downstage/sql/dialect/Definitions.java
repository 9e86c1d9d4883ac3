package dev.downstage.sql.dialect;

import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.catalog.TableName;
import dev.downstage.core.type.Type;
import dev.downstage.sql.tree.Sql;
import dev.downstage.sql.tree.SqlText;
import java.util.List;
import java.util.Optional;

/** How a database makes, guards and drops tables and views. */
public interface Definitions {
  /** The type that a column of the flow's has in a table that Downstage creates. */
  Type storedType(Type type);

  /** The type of a created column; {@code type} is one that {@link #storedType} gave. */
  Sql columnType(Type type);

  /** What follows the columns of a target that is created. */
  default String tableOptions() {
    return "";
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

  /** What makes other runs that write the table wait until this one ends, if anything. */
  Optional<SqlText> lock(TableName name);

  /** Whether the name would be kept whole. */
  boolean holdsName(String name);
}
