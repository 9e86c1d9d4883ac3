package dev.downstage.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.downstage.cli.Main;
import dev.downstage.conformance.fixture.Database;
import dev.downstage.conformance.fixture.Flows;
import dev.downstage.conformance.fixture.Postgres;
import dev.downstage.conformance.fixture.Sandbox;
import dev.downstage.runtime.project.Compiled;
import dev.downstage.runtime.run.Progress;
import dev.downstage.runtime.run.Report;
import dev.downstage.runtime.run.Runner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways in which rows travel. */
class TransfersTest {
  @TempDir Path folder;
  private Database from;
  private Database to;
  private Sandbox project;

  @BeforeEach
  void connect() {
    from = Postgres.newSchema();
    to = Postgres.newSchema();
    project = new Sandbox(folder).connect(Map.of("from", from, "to", to));
  }

  private Sandbox flow(String source, String middle) {
    return project.write(
        "flow.yaml",
        "stages:\n  in: {type: source, "
            + source
            + "}\n  middle: {input: in, "
            + middle
            + "}\n"
            + "  out: {type: target, input: middle, connection: to, table: saved}\n");
  }

  @ParameterizedTest
  @CsvSource({
    "100, type: copy, INSERT",
    "101, type: copy, COPY",
    "100, 'type: filter, where: n > 0', INSERT",
    "101, 'type: filter, where: n > 0', COPY"
  })
  void fewRowsAreOneInsertAndMoreAreOneCopy(int rows, String middle, String statement) {
    from.execute("CREATE TABLE src AS SELECT n FROM " + from.numbers(1, rows));
    to.execute(
        "CREATE TABLE saved (n integer GENERATED ALWAYS AS IDENTITY, how text DEFAULT"
            + " current_query(), at timestamptz DEFAULT statement_timestamp())");
    flow("connection: from, table: src", middle).downstage("run", "flow.yaml").ok();
    assertThat(to.rows("SELECT split_part(how, ' ', 5), count(*) FROM saved GROUP BY how, at"))
        .containsExactly(statement + "|" + rows);
  }

  /**
   * The table grows past what its statistics say, and then a row moves from its first range to its
   * last.
   */
  @ParameterizedTest
  @ValueSource(strings = {"type: copy", "type: filter, where: n > 0"})
  void rangesGiveEachRowOnceAsItWasAtOneMoment(String middle) {
    from.execute("CREATE TABLE src AS SELECT n FROM " + from.numbers(1, 520_000), "ANALYZE src");
    flow("connection: from, table: src", middle)
        .write("flow.yaml", "settings: {readers: 3}\n" + project.read("flow.yaml"));
    Compiled compiled = Flows.compile(project);
    assertThat(compiled.log().placement()).contains("in 3 parts");
    from.execute("INSERT INTO src SELECT n FROM " + from.numbers(520_001, 530_000));
    AtomicBoolean running = new AtomicBoolean(true);
    CompletableFuture<Void> mover =
        CompletableFuture.runAsync(
            () -> {
              for (int n = 1; running.get(); n++) {
                from.execute(
                    "UPDATE src SET n = n WHERE ctid = '("
                        + n % 2000
                        + ","
                        + (1 + n / 2000)
                        + ")'");
              }
            });
    Report report = new Runner(compiled, Progress.NONE).run();
    running.set(false);
    mover.join();
    assertThat(report.failure()).isEmpty();
    assertThat(to.rows("SELECT count(*), sum(n) FROM saved"))
        .isEqualTo(from.rows("SELECT count(*), sum(n) FROM src"));
  }

  @Test
  void statementsAreReadSideBySideInOneSnapshot() {
    String query =
        "\"SELECT pg_backend_pid() AS reader, CAST(pg_current_snapshot() AS text) AS moment FROM"
            + " pg_sleep(0.2)\"";
    flow("connection: from, sql: [" + query + ", " + query + "]", "type: copy")
        .downstage("run", "flow.yaml")
        .ok();
    assertThat(
            to.rows("SELECT count(*), count(DISTINCT reader), count(DISTINCT moment) FROM saved"))
        .containsExactly("2|2|1");
  }

  @Test
  void aServerWithNoRoomForMoreReadersIsReadByOne() {
    String user = Postgres.newName();
    from.execute("CREATE USER " + user + " PASSWORD 'p' CONNECTION LIMIT 2");
    project.write(
        "downstage.yaml",
        "connections:\n  from: {url: '"
            + from.url()
            + "', user: "
            + user
            + ", password: p}\n  to: "
            + to.definition());
    flow("connection: from, sql: [SELECT 1 AS n, SELECT 2 AS n, SELECT 3 AS n]", "type: copy")
        .downstage("run", "flow.yaml")
        .ok();
    assertThat(to.rows("SELECT n FROM saved")).containsExactlyInAnyOrder("1", "2", "3");
  }

  @ParameterizedTest
  @MethodSource(Sites.EACH)
  void statementsGiveTheirRowsTogether(Database.Kind kind, String mode) {
    to = kind.create(folder);
    to.execute("CREATE TABLE src (n integer)", "INSERT INTO src VALUES (1), (2), (3)");
    project.connect(Map.of("to", to));
    flow(
            "connection: to, sql: ['SELECT n FROM src ORDER BY n LIMIT 1;', 'SELECT n AS N FROM src"
                + " -- all']",
            "type: filter, where: n < 3")
        .downstage("run", "flow.yaml", "--mode", mode)
        .ok();
    assertThat(to.rows("SELECT n FROM saved")).containsExactlyInAnyOrder("1", "1", "2");
    assertThat(
            flow(
                    "connection: to, sql: [SELECT n FROM src, SELECT n * 1.5 AS n FROM src]",
                    "type: copy")
                .downstage("check", "flow.yaml")
                .err())
        .contains("but the first gives (n int32)");
  }

  /** The bad rows come late, and a later filter or join would have dropped them. */
  @ParameterizedTest
  @CsvSource({
    "etl, 'type: filter, where: n < 10'",
    "etl, 'type: aggregator, group_by: [n]'",
    "target, 'type: aggregator, group_by: [n]'"
  })
  void aCheckThatIsMadeInPassingTellsOfAllTheBadRows(String mode, String after) {
    to.execute(
        "CREATE TABLE src AS SELECT n, CASE WHEN n > 9997 THEN 'x' || n ELSE '1' END AS digits FROM"
            + " "
            + to.numbers(1, 10_000),
        "CREATE TABLE saved (n integer, value integer)",
        "INSERT INTO saved VALUES (0, 0)");
    project.write(
        "flow.yaml",
        """
        stages:
          in: {type: source, connection: to, table: src}
          typed: {type: transformer, input: in, columns: {n: n, value: {value: digits, type: int32}}}
          after: {input: typed, AFTER}
          some: {type: filter, input: after, where: n < 100}
          out: {type: target, input: some, connection: to, table: saved, action: truncate}
        """
            .replace("AFTER", after));
    assertThat(
            Flows.statements(
                project.downstage("compile", "flow.yaml", "--mode", mode, "--json").ok()))
        .noneMatch(sql -> sql.contains("\"sample\"") || sql.startsWith("CREATE"));
    assertThat(project.downstage("run", "flow.yaml", "--mode", mode).err())
        .contains("on 3 rows; sample value: \"x10000\"", "bad rows of \"typed\" are in")
        .doesNotContain("in passing", "began again");
    assertThat(to.rows("SELECT * FROM saved")).containsExactly("0|0");
  }

  @ParameterizedTest
  @CsvSource({"Max(n), true, 1", "Sum(n), false, 2", "Count(), false, 2"})
  void aJoinIsATestOnlyWhereNoMatchIsCounted(String measure, boolean tests, String value) {
    to.execute(
        "CREATE TABLE one AS SELECT n FROM " + to.numbers(1, 2),
        "CREATE TABLE many AS SELECT 1 AS n FROM " + to.numbers(1, 2));
    Sandbox.Outcome run =
        project
            .write(
                "flow.yaml",
                """
                stages:
                  one: {type: source, connection: to, table: one}
                  many: {type: source, connection: to, table: many}
                  both: {type: join, inputs: [one, many], keys: [n]}
                  total: {type: aggregator, input: both, columns: {value: MEASURE}}
                  out: {type: target, input: total, connection: to, table: saved}
                """
                    .replace("MEASURE", measure))
            .downstage("run", "flow.yaml", "--mode", "target", "--json")
            .ok();
    assertThat(Flows.statements(run).toString().contains("EXISTS (SELECT")).isEqualTo(tests);
    assertThat(to.rows("SELECT value FROM saved")).containsExactly(value);
  }

  @Test
  void aBadRowFailsAnUpdateThatHasNothingToUpdate() {
    to.execute(
        "CREATE TABLE src AS SELECT 1 AS n, 0 AS v",
        "CREATE TABLE saved (n integer, share numeric)");
    assertThat(
            project
                .write(
                    "flow.yaml",
                    """
                    stages:
                      in: {type: source, connection: to, table: src}
                      sums: {type: aggregator, input: in, group_by: [n], columns: {v: Sum(v)}}
                      shares: {type: transformer, input: sums, columns: {n: n, share: 10 / v}}
                      out: {type: target, input: shares, connection: to, table: saved, write: update, keys: [n]}
                    """)
                .downstage("run", "flow.yaml", "--mode", "target")
                .err())
        .contains("division by zero");
  }

  @Test
  void whatCannotBeDoneTwiceIsCheckedFirst() {
    to.execute("CREATE SEQUENCE tries");
    project
        .write("in.csv", "n\n1\nx\n")
        .write(
            "flow.yaml",
            """
            stages:
              in: {type: source, file: in.csv, columns: {n: int32}}
              out: {type: target, input: in, connection: to, table: saved, before_sql: "SELECT nextval('tries')"}
            """);
    assertThat(project.downstage("run", "flow.yaml").err())
        .contains("on 1 row", "line 3 of in.csv");
    assertThat(to.rows("SELECT last_value FROM tries")).containsExactly("1");
  }

  @Test
  void aFileStreamsToAFileInItsOrder() {
    // Rare rows come between runs of many, which an engine may be tempted to gather.
    IntPredicate wanted = n -> n / 3000 % 3 == 0 || n % 1000 < 8;
    Function<IntStream, String> text =
        numbers ->
            numbers
                .mapToObj(n -> (300_000 - n) + "," + n + "\n")
                .collect(Collectors.joining("", "k,n\n", ""));
    project
        .write("in.csv", text.apply(IntStream.range(0, 300_000)))
        .write(
            "flow.yaml",
            """
                stages:
                  in: {type: source, file: in.csv}
                  some: {type: filter, input: in, where: "Mod(Div(n, 3000), 3) = 0 Or RARE"}
                  out: {type: target, input: some, file: out.csv}
            """);
    String expected = text.apply(IntStream.range(0, 300_000).filter(wanted));
    String flow = project.read("flow.yaml");
    String equalities =
        IntStream.range(0, 8)
            .mapToObj(n -> "Mod(n, 1000) = " + n)
            .collect(Collectors.joining(" Or "));
    assertThat(
            Flows.statements(
                project
                    .write("flow.yaml", flow.replace("RARE", equalities))
                    .downstage("run", "flow.yaml", "--json")
                    .ok()))
        .noneMatch(sql -> sql.contains("ORDER BY") || sql.startsWith("CREATE"));
    assertThat(project.read("out.csv").equals(expected)).as("streamed").isTrue();
    project
        .write("flow.yaml", flow.replace("RARE", "Mod(n, 1000) In (0, 1, 2, 3, 4, 5, 6, 7)"))
        .downstage("run", "flow.yaml", "--count-rows")
        .ok();
    assertThat(project.read("out.csv").equals(expected))
        .as("stored, and joined with a list")
        .isTrue();
  }

  @Test
  void aFewRowsOutOfManyAreStagedSoThatTheirQueryRunsInParallel() {
    to.execute(
        "CREATE TABLE src AS SELECT n % 3 AS n FROM " + to.numbers(1, 120_000), "ANALYZE src");
    assertThat(
            flow("connection: to, table: src", "type: copy")
                .downstage("compile", "flow.yaml", "--mode", "target")
                .out())
        .doesNotContain("TEMPORARY");
    assertThat(
            flow("connection: to, table: src", "type: aggregator, group_by: [n]")
                .downstage("compile", "flow.yaml", "--mode", "target")
                .out())
        .contains("CREATE TEMPORARY TABLE", "only one process");
    project.downstage("run", "flow.yaml", "--mode", "target").ok();
    assertThat(to.rows("SELECT n FROM saved")).containsExactlyInAnyOrder("0", "1", "2");
  }

  @Test
  void aPushedRunLoadsNeitherTheEngineNorTheClientOfS3() throws IOException {
    from.execute("CREATE TABLE src AS SELECT 1 AS n");
    Function<String, String> loaded =
        mode ->
            printed(
                flow("connection: from, table: src", "type: filter, where: n > 0")
                    .command(
                        List.of("-verbose:class"), Main.class, "run", "flow.yaml", "--mode", mode));
    assertThat(loaded.apply("full"))
        .contains("1 row written")
        .doesNotContain("org.duckdb.DuckDBNative", "software.amazon");
    assertThat(loaded.apply("etl")).contains("org.duckdb.DuckDBNative");
  }

  private String printed(List<String> command) {
    try {
      return new String(
          new ProcessBuilder(command)
              .directory(folder.toFile())
              .redirectErrorStream(true)
              .start()
              .getInputStream()
              .readAllBytes(),
          StandardCharsets.UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** The small disk is mounted where only the run sees it. */
  @ParameterizedTest
  @CsvSource({
    "small/out.csv, 200000, false",
    "small/out.parquet, 400000, false",
    "out.csv, 1500000, true"
  })
  void aFullDiskIsSaidSoAndChangesNothing(String file, int rows, boolean spills)
      throws IOException {
    Files.createDirectory(folder.resolve("small"));
    Function<String, List<String>> apart =
        size ->
            List.of(
                "bash",
                "-c",
                "unshare -rm bash -c 'mount -t tmpfs -o size="
                    + size
                    + " tmpfs small && echo old >"
                    + file
                    + " && \"$@\"; cat "
                    + file
                    + "; ls -A small' run \"$@\"",
                "run");
    assumeTrue(
        Boolean.getBoolean("wide")
            && printed(Stream.concat(apart.apply("1m").stream(), Stream.of("true")).toList())
                .startsWith("old"));
    to.execute("CREATE TABLE saved AS SELECT CAST(0 AS bigint) AS n");
    project.write(
        "flow.yaml",
        """
        settings: {memory_limit: 256MB}
        stages:
          rows: {type: row_generator, rows: ROWS, columns: {n: int64}}
          wide: {type: transformer, input: rows, columns: {s: "Str(MD5(n), 8)"}}
          sorted: {type: sort, input: wide, by: [s]}
          out: {type: target, input: sorted, file: FILE}
          one: {type: row_generator, rows: 1, columns: {n: int64}}
          table: {type: target, input: one, connection: to, table: saved, action: truncate}
        """
            .replace("ROWS", String.valueOf(rows))
            .replace("FILE", file));
    // The engine's library is unpacked there too.
    List<String> run =
        project.command(
            spills ? List.of("-Djava.io.tmpdir=" + folder.resolve("small")) : List.of(),
            Main.class,
            "run",
            "flow.yaml");
    assertThat(
            printed(
                Stream.concat(apart.apply(spills ? "120m" : "1m").stream(), run.stream()).toList()))
        .contains("is full; make room there", "No target was changed.\nold\n")
        .doesNotContain(".tmp\n", "downstage_");
    assertThat(to.rows("SELECT count(*) FROM saved WHERE n = 0")).containsExactly("1");
  }
}
