package dev.downstage.runtime.duckdb;

import dev.downstage.core.catalog.TableName;
import dev.downstage.core.catalog.TableStatistics;
import dev.downstage.runtime.connector.Census;
import dev.downstage.runtime.connector.Queries;
import dev.downstage.sql.tree.Sql;
import dev.downstage.sql.tree.SqlText;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** The sketches that DuckDB keeps of each column. */
record DuckDbCensus(Connection connection) implements Census {
  private static final Pattern ROWS = Pattern.compile("\"Estimated Cardinality\": \"(\\d{1,18})\"");
  private static final Pattern DISTINCT = Pattern.compile("(?i)approx.unique\\W+(\\d{1,18})");

  @Override
  public TableStatistics ofTable(TableName table) throws SQLException {
    Map<String, Long> distinct = new HashMap<>();
    Queries.verbatim(
        connection,
        SqlText.of("SELECT CAST(stats(COLUMNS(*)) AS VARCHAR) FROM {0} LIMIT 1", Sql.table(table)),
        row -> {
          for (int index = 1; index <= row.getMetaData().getColumnCount(); index++) {
            String column = row.getMetaData().getColumnLabel(index);
            first(DISTINCT, row.getString(index)).ifPresent(count -> distinct.put(column, count));
          }
          return true;
        });
    return new TableStatistics(
        rowsOf(SqlText.of("SELECT * FROM {0}", Sql.table(table))), distinct, Map.of());
  }

  @Override
  public long rowsOf(SqlText query) throws SQLException {
    String plan =
        Queries.verbatim(
                connection,
                query.after(SqlText.of("EXPLAIN (FORMAT json)")),
                row -> row.getString(2))
            .get(0);
    // An operator's own figures follow those of its inputs.
    return ROWS.matcher(plan)
        .results()
        .mapToLong(match -> Long.parseLong(match.group(1)))
        .reduce((inner, outer) -> outer)
        .orElse(0);
  }

  private static OptionalLong first(Pattern pattern, String text) {
    return pattern
        .matcher(text)
        .results()
        .mapToLong(match -> Long.parseLong(match.group(1)))
        .findFirst();
  }
}
