package dev.downstage.sql.writer;

import dev.downstage.core.catalog.CustomQuery;
import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.catalog.TableName;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.sink.Result;
import dev.downstage.core.type.Type;
import dev.downstage.sql.dialect.Dialect;
import dev.downstage.sql.dialect.StandardSql;
import dev.downstage.sql.tree.Printer;
import dev.downstage.sql.tree.Query;
import dev.downstage.sql.tree.Sql;
import dev.downstage.sql.tree.SqlText;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The statements that plans are made of. */
public record Statements(Dialect dialect) {
  /** The columns of a work table that holds these: their names, made distinct. */
  public List<StoredColumn> workColumns(List<Column> columns) {
    Identifiers names = new Identifiers(dialect);
    return columns.isEmpty()
        ? List.of(StoredColumn.plain("one", Type.INT32))
        : columns.stream()
            .map(column -> StoredColumn.plain(names.unique(column.name()), column.type()))
            .toList();
  }

  /** A query of the result, named as in {@link #workColumns}. */
  public SqlText query(Result result) {
    return query(result, workColumns(result.columns()), (value, type) -> value);
  }

  public SqlText query(
      Result result, List<StoredColumn> columns, BiFunction<Sql, Type, Sql> finish) {
    return Printer.print(
        QueryWriter.write(
            dialect,
            result,
            values ->
                IntStream.range(0, values.size())
                    .mapToObj(
                        index ->
                            new Query.Item(
                                finish.apply(values.get(index), columns.get(index).type()),
                                columns.get(index).name()))
                    .toList()));
  }

  /** A query that has the columns of the user's, and no rows. */
  public SqlText describe(CustomQuery query) {
    Query.From from = new Query.Nested(CustomSql.write(query, dialect), "source");
    return Printer.print(
        new Query.Select(
            Optional.of("source"),
            List.of(),
            from,
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            List.of("LIMIT 0")));
  }

  /** A user's own statement, which runs inside the run's transaction. */
  public SqlText custom(CustomQuery statement) {
    return SqlText.of(CustomSql.writeStatement(statement, dialect));
  }

  public SqlText insert(TableName table, List<StoredColumn> columns, Result rows) {
    // A value of one of the database's own types has travelled as its text.
    return query(
            rows,
            columns,
            (value, type) ->
                type instanceof Type.Native
                    ? StandardSql.cast(value, dialect.columnType(type))
                    : value)
        .after(SqlText.of("INSERT INTO {0} ({1})", Sql.table(table), names(columns)));
  }

  public static Sql names(List<StoredColumn> columns) {
    return Sql.list(columns.stream().map(column -> Sql.token(Sql.quote(column.name()))).toList());
  }

  public SqlText createTable(TableName table, List<StoredColumn> columns, boolean ifMissing) {
    return define(
        SqlText.of("CREATE TABLE " + (ifMissing ? "IF NOT EXISTS {0}" : "{0}"), Sql.table(table)),
        columns,
        dialect::columnType);
  }

  public SqlText createWorkTable(TableName table, List<StoredColumn> columns) {
    return define(dialect.createWorkTable(table), columns, dialect::type);
  }

  public SqlText createWorkTable(TableName table, Result rows) {
    return query(rows).after(SqlText.of(dialect.createWorkTable(table).text() + " AS"));
  }

  private static SqlText define(
      SqlText opening, List<StoredColumn> columns, Function<Type, Sql> type) {
    return SqlText.of(
        columns.stream()
            .map(
                column ->
                    Sql.quote(column.name())
                        + " "
                        + Printer.print(type.apply(column.type())).text())
            .collect(Collectors.joining(",\n  ", opening.text() + " (\n  ", "\n)")));
  }

  /** Not TRUNCATE, which would block readers, and show an empty table to an older snapshot. */
  public SqlText empty(TableName table) {
    return SqlText.of("DELETE FROM {0}", Sql.table(table));
  }

  public SqlText drop(TableName table) {
    return SqlText.of("DROP TABLE {0}", Sql.table(table));
  }
}
