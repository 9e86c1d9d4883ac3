package dev.downstage.sql.duckdb;

import dev.downstage.core.algebra.Input;
import dev.downstage.core.catalog.FileShape;
import dev.downstage.core.sink.Result;
import dev.downstage.core.sink.Sink;
import dev.downstage.sql.dialect.StandardSql;
import dev.downstage.sql.tree.Sql;
import dev.downstage.sql.tree.SqlText;
import dev.downstage.sql.writer.Statements;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Reading and writing files, with none of DuckDB's own guessing. */
public final class DuckDbFiles {
  /**
   * The engine's table function that gives the rows of text. Its second argument is a {@link #key}.
   */
  public static final String TEXT_FUNCTION = "downstage_text";

  private DuckDbFiles() {}

  /** Tells one way of reading some files from the others in a plan. */
  public static String key(Input.OfFile file) {
    return UUID.nameUUIDFromBytes(file.toString().getBytes(StandardCharsets.UTF_8)).toString();
  }

  /** The input's columns, and then one for each row's place if it is asked for. */
  static Sql read(Input.OfFile file, boolean numbered) {
    List<FileShape.Member> members = file.shape().members();
    if (file.shape().format().isText()) {
      return Sql.of(
          TEXT_FUNCTION + "({0}, {1})", Sql.string(file.path().toString()), Sql.string(key(file)));
    }
    if (members.size() == 1 && file.columns().size() == file.shape().ownColumns()) {
      return numbered
          ? Sql.of("{0} WITH ORDINALITY", parquet(members.get(0).path()))
          : parquet(members.get(0).path());
    }
    List<Sql> items = new ArrayList<>(List.of(Sql.token("*")));
    IntStream.range(0, members.get(0).partition().size())
        .forEach(index -> items.add(byFile(members, member -> member.partition().get(index))));
    file.fileColumn()
        .ifPresent(unused -> items.add(byFile(members, member -> Optional.of(member.name()))));
    file.lineColumn().ifPresent(unused -> items.add(Sql.token("file_row_number + 1")));
    items.add(
        Sql.token("CAST(file_index AS BIGINT) * " + FileShape.PLACES + " + file_row_number + 1"));
    return Sql.of(
        "(SELECT {0} FROM read_parquet([{1}], hive_partitioning = false))",
        Sql.list(items), Sql.list(members.stream().map(member -> exactly(member.path())).toList()));
  }

  private static Sql byFile(
      List<FileShape.Member> members, Function<FileShape.Member, Optional<String>> value) {
    return Sql.of(
        "CAST([{0}] AS VARCHAR[])[CAST(file_index AS BIGINT) + 1]",
        Sql.list(
            members.stream()
                .map(
                    member ->
                        value.apply(member).map(DuckDbDialect::string).orElse(Sql.token("NULL")))
                .toList()));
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
        .filter(unused -> write.appends() && !write.shape().format().isText());
  }

  /**
   * Writes the rows to {@code aside}. Text is plain UTF-8, and rows to be added to it are written
   * alone.
   */
  public static SqlText write(Sink.FileWrite write, Result rows, Path aside) {
    Statements statements = new Statements(DuckDbDialect.ENGINE);
    Sql path = Sql.string(aside.toString());
    if (write.shape().format().isText()) {
      return new TextWriter(write).copy(rows, path);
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
    return all.within(
        SqlText.of("COPY ("), SqlText.of(") TO {0} (FORMAT parquet, USE_TMP_FILE false)", path));
  }
}
