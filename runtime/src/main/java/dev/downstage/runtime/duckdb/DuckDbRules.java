package dev.downstage.runtime.duckdb;

import dev.downstage.core.catalog.Rules;
import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.catalog.Table;
import dev.downstage.core.catalog.TableName;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.type.Type;
import dev.downstage.runtime.connector.Checks;
import dev.downstage.runtime.connector.Queries;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Reads what a table demands of its rows. */
record DuckDbRules(Connection connection, Function<String, TableName> sibling) {
  private static final String HERE =
      " WHERE database_name = current_database() AND schema_name = ? AND table_name = ? ";
  private static final String CONSTRAINTS =
      " FROM duckdb_constraints()"
          + HERE
          + "AND len(constraint_column_names) > 0 AND constraint_type ";
  private static final String IN_ORDER = " ORDER BY constraint_index";

  Rules of(Table table, Object... parts) throws SQLException {
    Map<String, String> types = new HashMap<>();
    Queries.list(
            connection,
            "SELECT column_name, data_type FROM duckdb_columns()" + HERE,
            row -> Map.entry(row.getString(1), row.getString(2)),
            parts)
        .forEach(column -> types.put(column.getKey(), column.getValue()));
    UnaryOperator<String> named =
        given -> Names.matches(given, types.keySet(), each -> each).get(0);
    List<Rules.Condition> conditions = new ArrayList<>();
    table.columns().stream()
        .filter(column -> column.has(StoredColumn.Trait.CAST))
        .forEach(
            column ->
                conditions.add(
                    new Rules.Condition(
                        Optional.empty(),
                        List.of(
                            "",
                            " IS NULL OR TRY_CAST(",
                            " AS " + types.get(column.name()) + ") IS NOT NULL"),
                        List.of(column.name(), column.name()))));
    conditions.addAll(
        Queries.list(
            connection,
            "SELECT constraint_name, expression, constraint_column_names"
                + CONSTRAINTS
                + "= 'CHECK'"
                + IN_ORDER,
            row ->
                Checks.overRow(
                    row.getString(1),
                    row.getString(2),
                    Queries.array(row, 3).stream().map(named).distinct().toList(),
                    "TRY_CAST(",
                    name -> " AS " + types.get(name) + ")"),
            parts));
    List<List<String>> keys =
        new ArrayList<>(
            Queries.list(
                connection,
                "SELECT constraint_column_names"
                    + CONSTRAINTS
                    + "IN ('PRIMARY KEY', 'UNIQUE') ORDER BY constraint_type, constraint_index",
                row -> Queries.array(row, 1).stream().map(named).toList(),
                parts));
    keys.addAll(indexed(types.keySet(), parts));
    return new Rules(
        keys,
        Queries.list(
            connection,
            "SELECT constraint_column_names, referenced_table, referenced_column_names"
                + CONSTRAINTS
                + "= 'FOREIGN KEY'"
                + IN_ORDER,
            row ->
                new Rules.Parent(
                    Queries.array(row, 1).stream().map(named).toList(),
                    sibling.apply(row.getString(2)),
                    Queries.array(row, 3)),
            parts),
        conditions,
        Map.of(),
        List.of(new StoredColumn("rowid", Type.INT64, false, Set.of())));
  }

  /** The unique indexes whose every part is a column. */
  private List<List<String>> indexed(Set<String> columns, Object... parts) throws SQLException {
    List<List<String>> keys = new ArrayList<>();
    for (List<String> expressions :
        Queries.list(
            connection,
            "SELECT CAST(expressions AS VARCHAR[]) FROM duckdb_indexes()"
                + HERE
                + "AND is_unique ORDER BY index_name",
            row -> Queries.array(row, 1),
            parts)) {
      List<String> key =
          expressions.stream()
              .flatMap(
                  each ->
                      Names.matches(each.replaceAll("^\"|\"$", ""), columns, name -> name).stream())
              .toList();
      keys.addAll(key.size() == expressions.size() ? List.of(key) : List.of());
    }
    return keys;
  }
}
