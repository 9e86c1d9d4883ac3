package dev.downstage.runtime.postgres;

import dev.downstage.core.catalog.TableName;
import dev.downstage.core.catalog.TableStatistics;
import dev.downstage.runtime.connector.Census;
import dev.downstage.runtime.connector.Queries;
import dev.downstage.sql.tree.Sql;
import dev.downstage.sql.tree.SqlText;
import dev.downstage.sql.writer.Statements;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** PostgreSQL's planner statistics. */
record PostgresCensus(Connection connection) implements Census {
  private static final Pattern ROWS = Pattern.compile(" rows=(\\d{1,18})");
  private static final String COLUMNS =
      "SELECT attname, n_distinct, avg_width FROM pg_stats WHERE schemaname = ? AND tablename = ?";

  /** Before version 14, a range of blocks is found by reading them all. */
  private static final String BLOCKS =
      """
      SELECT CASE WHEN current_setting('server_version_num')::int >= 140000
        THEN pg_relation_size(?::regclass) / current_setting('block_size')::int ELSE 0 END
      """;

  /** The planner's count allows for growth since the last ANALYZE, and for partitions and views. */
  @Override
  public TableStatistics ofTable(TableName table) throws SQLException {
    record Spread(String column, double distinct, long width) {}
    long rows = rowsOf(SqlText.of("SELECT FROM {0}", Sql.table(table)));
    Map<String, Long> distinct = new HashMap<>();
    Map<String, Long> widths = new HashMap<>();
    for (Spread each :
        Queries.list(
            connection,
            COLUMNS,
            row -> new Spread(row.getString(1), row.getDouble(2), row.getLong(3)),
            table.parts().toArray())) {
      // A negative number is a share of the rows.
      distinct.put(
          each.column(),
          Math.round(each.distinct() < 0 ? -each.distinct() * rows : each.distinct()));
      widths.put(each.column(), each.width());
    }
    return new TableStatistics(
        rows,
        distinct,
        widths,
        Queries.one(connection, BLOCKS, row -> row.getLong(1), table.written()));
  }

  @Override
  public long rowsOf(SqlText query) throws SQLException {
    String top =
        Queries.verbatim(connection, Statements.explain(query), row -> row.getString(1)).get(0);
    return ROWS.matcher(top)
        .results()
        .mapToLong(match -> Long.parseLong(match.group(1)))
        .findFirst()
        .orElse(0);
  }
}
