package dev.downstage.runtime.mariadb;

import dev.downstage.core.catalog.TableName;
import dev.downstage.core.catalog.TableStatistics;
import dev.downstage.runtime.connector.Census;
import dev.downstage.runtime.connector.Queries;
import dev.downstage.sql.mariadb.MariaDbDialect;
import dev.downstage.sql.tree.Sql;
import dev.downstage.sql.tree.SqlText;
import dev.downstage.sql.writer.Statements;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/** What InnoDB knows of a table's rows, and of the first column of each index. */
record MariaDbCensus(Connection connection) implements Census {
  private static final String INDEXED =
      "SELECT column_name, cardinality FROM information_schema.statistics"
          + " WHERE table_schema = ? AND table_name = ? AND seq_in_index = 1 AND cardinality > 0";

  @Override
  public TableStatistics ofTable(TableName table) throws SQLException {
    Map<String, Long> distinct = new HashMap<>();
    Queries.list(
            connection,
            INDEXED,
            row -> Map.entry(row.getString(1), row.getLong(2)),
            table.parts().toArray())
        .forEach(each -> distinct.merge(each.getKey(), each.getValue(), Math::max));
    return new TableStatistics(
        rowsOf(MariaDbDialect.LEXICON.statement("SELECT 1 FROM {0}", Sql.table(table))),
        distinct,
        Map.of());
  }

  /** Each table of the outermost SELECT gives so many rows for each row of those before it. */
  @Override
  public long rowsOf(SqlText query) throws SQLException {
    return Math.round(
        Queries.verbatim(
                connection,
                Statements.explain(query),
                row -> row.getLong("id") == 1 ? Math.max(1.0, row.getDouble("rows")) : 1.0)
            .stream()
            .reduce(1.0, (before, rows) -> before * rows));
  }
}
