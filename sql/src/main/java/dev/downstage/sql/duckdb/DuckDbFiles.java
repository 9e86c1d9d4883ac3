package dev.downstage.sql.duckdb;

import dev.downstage.core.algebra.Input;
import dev.downstage.core.catalog.FileShape;
import dev.downstage.core.sink.Result;
import dev.downstage.core.sink.Sink;
import dev.downstage.core.type.Type;
import dev.downstage.sql.dialect.StandardSql;
import dev.downstage.sql.tree.Sql;
import dev.downstage.sql.tree.SqlText;
import dev.downstage.sql.writer.Statements;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Reading and writing files, with none of DuckDB's own guessing. */
public final class DuckDbFiles {
  /** The longest row of delimited text, in bytes. */
  public static final int LONGEST_ROW = 8 << 20;

  private DuckDbFiles() {}

  static Sql read(Input.OfFile file, List<String> names) {
    if (!(file.shape() instanceof FileShape.Delimited text)) {
      return parquet(file.path());
    }
    FileShape.Layout layout = text.layout();
    Sql columns =
        Sql.list(names.stream().map(name -> Sql.of("{0}: 'VARCHAR'", Sql.string(name))).toList());
    // By default a quoted empty string would be read as NULL.
    return Sql.of(
        "read_csv({0}, columns = {{1}}, delim = {2}, header = {3}, skip = {4}, quote = '\"', escape"
            + " = '\"', max_line_size = "
            + LONGEST_ROW
            + ", auto_detect = false, allow_quoted_nulls = false, hive_partitioning = false,"
            + " compression = 'none')",
        exactly(file.path()),
        columns,
        Sql.string(String.valueOf(layout.delimiter())),
        Sql.token(layout.header()),
        Sql.token(layout.skipRows()));
  }

  private static Sql parquet(Path path) {
    return Sql.of("read_parquet({0}, hive_partitioning = false)", exactly(path));
  }

  /** The readers take a path for a pattern. */
  private static Sql exactly(Path path) {
    return Sql.string(path.toString().replaceAll("[*?\\[]", "[$0]"));
  }

  public static SqlText allOfParquet(Path path) {
    return SqlText.of("SELECT * FROM {0}", parquet(path));
  }

  /** A Parquet file is appended to by writing it anew. This counts the rows that it had. */
  public static Optional<SqlText> countRewritten(Sink.FileWrite write) {
    return Optional.of(SqlText.of("SELECT count(*) FROM {0}", parquet(write.path())))
        .filter(unused -> write.appends() && write.shape() instanceof FileShape.Parquet);
  }

  /**
   * Writes the rows to {@code aside}. Rows to be added to text are written alone, with no header.
   */
  public static SqlText write(Sink.FileWrite write, Result rows, Path aside) {
    Statements statements = new Statements(DuckDbDialect.ENGINE);
    Sql path = Sql.string(aside.toString());
    SqlText opening = SqlText.of("COPY (");
    if (write.shape() instanceof FileShape.Delimited text) {
      FileShape.Layout layout = text.layout();
      return statements
          .query(
              rows,
              text.columns(),
              (value, type) ->
                  type instanceof Type.Decimal decimal && decimal.wholeDigits() == 0
                      ? DuckDbForms.text(value, type)
                      : value)
          .within(
              opening,
              SqlText.of(
                  ") TO {0} (FORMAT csv, HEADER {1}, DELIMITER {2}, NEW_LINE {3}, COMPRESSION"
                      + " 'none', USE_TMP_FILE false)",
                  path,
                  Sql.token(layout.header() && !write.appends()),
                  Sql.string(String.valueOf(layout.delimiter())),
                  Sql.string(layout.lineEnd().replace("\r", "\\r").replace("\n", "\\n"))));
    }
    SqlText query =
        statements.query(
            rows,
            write.shape().columns(),
            (value, type) -> StandardSql.cast(value, DuckDbDialect.ENGINE.columnType(type)));
    SqlText all =
        write.appends()
            ? query.within(
                SqlText.of("SELECT * FROM {0}\nUNION ALL (", parquet(write.path())),
                SqlText.of(")"))
            : query;
    return all.within(opening, SqlText.of(") TO {0} (FORMAT parquet, USE_TMP_FILE false)", path));
  }
}
