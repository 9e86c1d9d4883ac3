package dev.downstage.sql.duckdb;

import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.catalog.TableName;
import dev.downstage.core.type.Type;
import dev.downstage.sql.dialect.StandardSql;
import dev.downstage.sql.tree.Sql;
import dev.downstage.sql.tree.SqlText;
import dev.downstage.sql.writer.Statements;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How values cross between DuckDB's vectors and Java. The driver's vectors have no times and no
 * blobs, and read dates by the Julian calendar, so those cross as counts and as hexadecimal text.
 * The greatest count, and its negative, stand for the infinities.
 */
public final class Carriers {
  /** The table function whose argument names a stream of rows. */
  public static final String STREAM_FUNCTION = "downstage_rows";

  private static final String MOST = String.valueOf(Long.MAX_VALUE);

  private Carriers() {}

  /** The type that crosses: a boolean, an int64, a decimal, a double or a string. */
  public static Type of(Type type) {
    return switch (type.kind()) {
      case BOOLEAN, DECIMAL -> type;
      case INTEGER, DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> Type.INT64;
      case FLOAT, DOUBLE -> Type.DOUBLE;
      case TEXT, UNDECLARED_DECIMAL, BINARY, NULL -> Type.STRING;
    };
  }

  static Sql pack(Sql value, Type type) {
    String infinite =
        "CASE WHEN isfinite({0}) THEN %s WHEN {0} > DATE '1970-01-01' THEN "
            + MOST
            + " WHEN {0} IS NOT NULL THEN -"
            + MOST
            + " END";
    return switch (type.kind()) {
      case DATE -> Sql.of(infinite.replace("%s", "{0} - DATE '1970-01-01'"), value);
      case TIMESTAMP, TIMESTAMPTZ -> Sql.of(infinite.replace("%s", "epoch_us({0})"), value);
      case TIME -> Sql.of("epoch_us({0})", value);
      case BINARY -> Sql.of("hex({0})", value);
      case BOOLEAN, INTEGER, DECIMAL, UNDECLARED_DECIMAL, FLOAT, DOUBLE, TEXT, NULL ->
          StandardSql.cast(value, DuckDbDialect.typeOf(of(type)));
    };
  }

  static Sql unpack(Sql carried, Type type) {
    String infinite =
        "CAST(CASE {0} WHEN "
            + MOST
            + " THEN 'infinity' WHEN -"
            + MOST
            + " THEN '-infinity' ELSE %s END AS {1})";
    Sql name = DuckDbDialect.typeOf(type);
    return switch (type.kind()) {
      case DATE ->
          Sql.of(infinite.replace("%s", "DATE '1970-01-01' + CAST({0} AS INTEGER)"), carried, name);
      case TIMESTAMP, TIMESTAMPTZ ->
          Sql.of(infinite.replace("%s", "make_timestamp({0})"), carried, name);
      case TIME ->
          Sql.of(
              "CASE {0} WHEN 86400000000 THEN TIME '24:00:00' ELSE TIME '00:00:00' +"
                  + " to_microseconds({0}) END",
              carried);
      case BINARY -> Sql.of("unhex({0})", carried);
      case INTEGER, FLOAT -> StandardSql.cast(carried, name);
      case BOOLEAN, DECIMAL, UNDECLARED_DECIMAL, DOUBLE, TEXT, NULL -> carried;
    };
  }

  public static String columnName(int index) {
    return "carried_" + index;
  }

  private static Sql column(int index) {
    return new Sql.Name("carried", columnName(index), 1);
  }

  /** The query's rows, as carriers. */
  public static SqlText packed(SqlText query, List<Type> types) {
    Sql values =
        Sql.list(
            IntStream.range(0, types.size())
                .mapToObj(index -> pack(column(index), types.get(index)))
                .toList());
    Sql names =
        Sql.list(
            IntStream.range(0, types.size())
                .mapToObj(index -> Sql.token(columnName(index)))
                .toList());
    return query.within(
        SqlText.of("SELECT {0} FROM (", values), SqlText.of(") AS carried ({0})", names));
  }

  private static SqlText unpacked(String stream, List<StoredColumn> columns) {
    Sql values =
        Sql.list(
            IntStream.range(0, columns.size())
                .mapToObj(index -> unpack(column(index), columns.get(index).type()))
                .toList());
    return SqlText.of(
        "SELECT {0} FROM " + STREAM_FUNCTION + "({1}) AS carried", values, Sql.string(stream));
  }

  public static SqlText insert(TableName table, List<StoredColumn> columns, String stream) {
    return unpacked(stream, columns)
        .after(SqlText.of("INSERT INTO {0} ({1})", Sql.table(table), Statements.names(columns)));
  }

  public static SqlText view(TableName name, List<StoredColumn> columns, String stream) {
    return unpacked(stream, columns)
        .after(SqlText.of("CREATE VIEW {0} ({1}) AS", Sql.table(name), Statements.names(columns)));
  }
}
