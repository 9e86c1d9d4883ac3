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
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Reading and writing files, with none of DuckDB's own guessing. */
public final class DuckDbFiles {
  /** The engine's table function that gives the fields of delimited text, and each row's line. */
  public static final String TEXT_FUNCTION = "downstage_text";

  /** The arguments of that function. */
  public record TextCall(Path path, int width, FileShape.Layout layout) {
    public static final int ARGUMENTS = 5;

    public static TextCall of(IntFunction<String> arguments) {
      String options = arguments.apply(4);
      return new TextCall(
          Path.of(arguments.apply(0)),
          Integer.parseInt(arguments.apply(1)),
          new FileShape.Layout(
              arguments.apply(2).charAt(0),
              options.contains("spaced"),
              options.contains("header"),
              Integer.parseInt(arguments.apply(3)),
              options.contains("empty"),
              "\n"));
    }

    Sql sql() {
      String options =
          (layout.header() ? "header " : "")
              + (layout.spaced() ? "spaced " : "")
              + (layout.keepEmptyRows() ? "empty" : "");
      return Sql.of(
          TEXT_FUNCTION + "({0})",
          Sql.list(
              Stream.of(path, width, layout.delimiter(), layout.skipRows(), options.strip())
                  .map(each -> Sql.string(each.toString()))
                  .toList()));
    }
  }

  private DuckDbFiles() {}

  /** The file's columns, and then one that numbers its rows if it is asked for. */
  static Sql read(Input.OfFile file, boolean numbered) {
    if (file.shape() instanceof FileShape.Delimited text) {
      return new TextCall(file.path(), text.columns().size(), text.layout()).sql();
    }
    return numbered ? Sql.of("{0} WITH ORDINALITY", parquet(file.path())) : parquet(file.path());
  }

  private static Sql parquet(Path path) {
    return Sql.of("read_parquet({0}, hive_partitioning = false)", exactly(path));
  }

  /** The reader takes a path for a pattern. */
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
            (value, type) ->
                StandardSql.cast(value, DuckDbDialect.ENGINE.definitions().columnType(type)));
    SqlText all =
        write.appends()
            ? query.within(
                SqlText.of("SELECT * FROM {0}\nUNION ALL (", parquet(write.path())),
                SqlText.of(")"))
            : query;
    return all.within(opening, SqlText.of(") TO {0} (FORMAT parquet, USE_TMP_FILE false)", path));
  }
}
