package dev.downstage.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.downstage.conformance.fixture.Database;
import dev.downstage.conformance.fixture.Postgres;
import dev.downstage.conformance.fixture.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Table actions, and the promise that no target is ever half written. */
class WritingTest {
  @TempDir Path folder;
  private Database database;
  private Sandbox project;

  private void given(Database.Kind kind, String... statements) {
    database = kind.create(folder);
    database.execute(
        "CREATE TABLE src (k integer PRIMARY KEY, v text)",
        "INSERT INTO src VALUES (1, 'a'), (2, 'bb')");
    database.execute(statements);
    project = new Sandbox(folder).connect(Map.of("db", database));
  }

  private Sandbox.Outcome run(String mode, String stages) {
    return project
        .write(
            "flow.yaml",
            "stages:\n  src: {type: source, connection: db, table: src}\n" + stages.indent(2))
        .downstage("run", "flow.yaml", "--mode", mode);
  }

  private Sandbox.Outcome copy(String mode, String action) {
    return run(
        mode,
        "out: {type: target, input: src, connection: db, table: result, action: " + action + "}");
  }

  private List<String> rows(String table) {
    return database.rows("SELECT * FROM " + table + " ORDER BY 1");
  }

  @ParameterizedTest
  @MethodSource(Sites.EACH)
  void eachActionDoesWhatItSays(Database.Kind kind, String mode) {
    given(kind);
    assertThat(copy(mode, "truncate").err()).contains("no table \"result\"");
    copy(mode, "create").ok();
    assertThat(copy(mode, "create").err()).contains("exists already");
    copy(mode, "append").ok();
    assertThat(rows("result")).containsExactly("1|a", "1|a", "2|bb", "2|bb");
    copy(mode, "truncate").ok();
    assertThat(rows("result")).containsExactly("1|a", "2|bb");
    run(
            mode,
            """
            none: {type: filter, input: src, where: k > 5}
            narrow: {type: copy, input: none, columns: {other: v}}
            out: {type: target, input: narrow, connection: db, table: RESULT, action: replace}
            """)
        .ok();
    assertThat(database.rows("SELECT count(other), count(*) FROM result")).containsExactly("0|0");
    assertThat(copy(mode, "truncate").err()).contains("has no column \"k\"", "has no column \"v\"");
  }

  @ParameterizedTest
  @MethodSource(Sites.EACH)
  void replaceKeepsWhatIsAttachedToTheTable(Database.Kind kind, String mode) {
    given(
        kind,
        "CREATE TABLE result (v text, note varchar(9) DEFAULT 'kept', k bigint PRIMARY KEY)",
        "INSERT INTO result VALUES ('old', 'old', 1)",
        "CREATE VIEW seen AS SELECT k, note FROM result");
    copy(mode, "replace").ok();
    assertThat(rows("seen")).containsExactly("1|kept", "2|kept");
    Sandbox.Outcome reshaped =
        run(
            mode,
            """
            wider: {type: transformer, input: src, propagate: true, columns: {extra: k}}
            out: {type: target, input: wider, connection: db, table: result, action: replace}
            """);
    assertThat(reshaped.code()).isEqualTo(2);
    assertThat(reshaped.err()).contains("lacks \"extra\"", "would lose", "seen");
    assertThat(rows("result")).containsExactly("a|kept|1", "bb|kept|2");
  }

  @ParameterizedTest
  @MethodSource(Sites.EACH)
  void aFailureInOneTargetLeavesEveryTargetAsItWas(Database.Kind kind, String mode)
      throws IOException {
    given(
        kind,
        "CREATE TABLE first (k integer, v text)",
        "INSERT INTO first VALUES (0, 'old')",
        "CREATE TABLE last (k integer CHECK (k < 2), v text)");
    project.write("out.csv", "old");
    Sandbox.Outcome failed =
        run(
            mode,
            """
            file: {type: target, input: src, file: out.csv}
            first: {type: target, input: src, connection: db, table: first, action: truncate}
            made: {type: target, input: src, connection: db, table: made}
            last: {type: target, input: src, connection: db, table: last}
            """);
    assertThat(failed.code()).isEqualTo(1);
    assertThat(failed.err())
        .contains("flow.yaml:6:3: stage \"last\"", "No target was changed.")
        .containsIgnoringCase("constraint");
    assertThat(rows("first")).containsExactly("0|old");
    assertThat(database.tables()).containsExactlyInAnyOrder("src", "first", "last");
    assertThat(project.read("out.csv")).isEqualTo("old");
    try (Stream<Path> files = Files.list(folder)) {
      assertThat(files).noneMatch(file -> file.toString().endsWith(".tmp"));
    }
  }

  /** A stream that breaks off must not pass for one that has ended. */
  @ParameterizedTest
  @CsvSource({
    "POSTGRES, DUCKDB, etl",
    "DUCKDB, POSTGRES, etl",
    "DUCKDB, POSTGRES, source",
    "POSTGRES, POSTGRES, source",
    "MARIADB, POSTGRES, source",
    "POSTGRES, MARIADB, source",
    "MARIADB, MARIADB, etl"
  })
  void aFailureLateInATransferLoadsNothing(Database.Kind from, Database.Kind to, String mode) {
    assumeTrue(Sites.kinds().containsAll(List.of(from, to)), "there is no such server");
    given(from, "CREATE TABLE big (n bigint, filler text)");
    database.execute(
        "INSERT INTO big SELECT n, repeat('x', 100) FROM " + database.numbers(1, 300_000));
    Database other = to == Database.Kind.POSTGRES ? Postgres.newDatabase("") : to.create(folder);
    other.execute(
        "CREATE TABLE result (n bigint, filler text)", "INSERT INTO result VALUES (0, 'old')");
    project.connect(Map.of("db", database, "other", other));
    Sandbox.Outcome failed =
        run(
            mode,
            """
            big: {type: source, connection: db, table: big}
            grown: {type: transformer, input: big, propagate: true, columns: {n: n + (9223372036854775807 - 299000)}}
            out: {type: target, input: grown, connection: other, table: result, action: truncate}
            """);
    assertThat(failed.code()).isEqualTo(1);
    assertThat(failed.err()).containsPattern("(?i)overflow|out of range");
    assertThat(other.rows("SELECT * FROM result")).containsExactly("0|old");
  }

  @ParameterizedTest
  @MethodSource(Sites.EACH)
  void aTargetMayAlsoBeASource(Database.Kind kind, String mode) {
    given(kind, "CREATE VIEW hidden AS SELECT * FROM src");
    for (String source : List.of("table: src", "table: hidden", "sql: SELECT * FROM src")) {
      run(
              mode,
              "again: {type: source, connection: db, "
                  + source
                  + "}\n"
                  + """
                  tenfold: {type: transformer, input: again, propagate: true, columns: {k: k * 10}}
                  out: {type: target, input: tenfold, connection: db, table: src, action: replace}
                  before: {type: target, input: again, connection: db, table: earlier, action: replace}
                  """)
          .ok();
    }
    assertThat(rows("src")).containsExactly("1000|a", "2000|bb");
    assertThat(rows("earlier")).containsExactly("100|a", "200|bb");
  }

  @ParameterizedTest
  @MethodSource(Sites.EACH)
  void aTableMayBeReshapedFromItself(Database.Kind kind, String mode) {
    given(kind, "CREATE TABLE result (k integer, v text)", "INSERT INTO result SELECT * FROM src");
    run(
            mode,
            """
            own: {type: source, connection: db, table: result}
            narrow: {type: copy, input: own, columns: [v]}
            out: {type: target, input: narrow, connection: db, table: result, action: replace}
            """)
        .ok();
    assertThat(rows("result")).containsExactly("a", "bb");
  }

  @ParameterizedTest
  @ValueSource(strings = {"etl", "target"})
  void valuesThatDoNotFitTheTableAreRowErrors(String mode) {
    given(
        Database.Kind.POSTGRES,
        "INSERT INTO src VALUES (3, NULL), (40000, 'c')",
        "CREATE TABLE result (k smallint, v varchar(1) NOT NULL)");
    assertThat(copy(mode, "append").err())
        .contains(
            "column \"v\": the text is too long for string(1), on 1 row; sample value: \"bb\"",
            "NULL is not allowed",
            "sample value: 40000");
    assertThat(rows("result")).isEmpty();
    Sandbox.Outcome diverted =
        run(
                mode,
                """
                out: {type: target, input: src, connection: db, table: result}
                bad: {type: target, input: out.rejects, connection: db, table: bad}
                """)
            .ok();
    assertThat(diverted.out()).contains("4 rows written, 3 rejected");
    assertThat(rows("result")).containsExactly("1|a");
    assertThat(database.rows("SELECT k, error_code FROM bad ORDER BY k"))
        .containsExactly("2|too_long", "3|null_value", "40000|out_of_range");
  }

  @ParameterizedTest
  @ValueSource(strings = {"etl", "target"})
  void foreignKeysOrderTheLoadAndNeverCascadeToAnotherTable(String mode) {
    given(
        Database.Kind.POSTGRES,
        "CREATE TABLE result (k integer PRIMARY KEY, v text)",
        "CREATE TABLE child (k integer REFERENCES result ON DELETE CASCADE, v text)",
        "INSERT INTO result VALUES (7, 'old')",
        "INSERT INTO child VALUES (7, 'old')");
    assertThat(copy(mode, "replace").err()).contains("would change", "child");
    assertThat(rows("child")).containsExactly("7|old");
    run(
            mode,
            """
            child: {type: target, input: src, connection: db, table: child, action: truncate}
            out: {type: target, input: src, connection: db, table: result, action: truncate}
            """)
        .ok();
    assertThat(rows("child")).containsExactly("1|a", "2|bb");
  }

  @Test
  void aDeferredConstraintFailsBeforeAnyDatabaseCommits() {
    given(Database.Kind.POSTGRES);
    Database other = Postgres.newDatabase("");
    other.execute(
        "CREATE TABLE result (k integer UNIQUE DEFERRABLE INITIALLY DEFERRED, v text)",
        "INSERT INTO result VALUES (1, 'old')");
    project.connect(Map.of("db", database, "other", other));
    Sandbox.Outcome failed =
        run(
            "target",
            """
            here: {type: target, input: src, connection: db, table: result}
            there: {type: target, input: src, connection: other, table: result}
            """);
    assertThat(failed.err()).contains("duplicate key", "No target was changed.");
    assertThat(database.rows("SELECT to_regclass('result')")).containsExactly("NULL");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          CREATE VIEW result AS SELECT * FROM src | it is a view
          CREATE TABLE result (LIKE src); CREATE TABLE heir () INHERITS (result) | inherit from it
          CREATE TABLE result (LIKE src INCLUDING ALL) PARTITION BY HASH (k); CREATE TABLE part PARTITION OF result FOR VALUES WITH (MODULUS 1, REMAINDER 0); CREATE TABLE other (k integer REFERENCES part ON DELETE CASCADE) | would change
          """)
  void emptyingNeverReachesATableThatTheFlowDoesNotName(String setup, String message) {
    given(Database.Kind.POSTGRES, setup);
    assertThat(copy("target", "truncate").err()).contains(message);
  }

  @Test
  void aRunNeverWaitsForItsOwnReading() {
    given(
        Database.Kind.POSTGRES,
        "CREATE TABLE result AS SELECT 1 AS id, CAST(1.5 AS double precision) AS g");
    project.connect(Map.of("db", database, "same", database));
    run(
            "target",
            """
            own: {type: source, connection: db, table: result}
            written: {type: transformer, input: own, columns: {id: id, g: {value: g, type: string}}}
            some: {type: filter, input: written, where: id > 0}
            out: {type: target, input: some, connection: db, table: result, action: replace}
            """)
        .ok();
    run(
            "etl",
            """
            own: {type: source, connection: same, table: result}
            narrow: {type: copy, input: own, columns: [g]}
            out: {type: target, input: narrow, connection: db, table: result, action: replace}
            """)
        .ok();
    assertThat(rows("result")).containsExactly("1.5");
  }

  @ParameterizedTest
  @MethodSource(Sites.KINDS)
  void twoNamesForOneDatabaseCommitTogether(Database.Kind kind) {
    given(kind, "CREATE TABLE result (k integer PRIMARY KEY, v text)");
    project.connect(Map.of("db", database, "same", database));
    assertThat(
            run(
                    "etl",
                    """
                    one: {type: target, input: src, connection: db, table: result}
                    two: {type: target, input: src, connection: same, table: result}
                    """)
                .err())
        .contains("No target was changed.");
    assertThat(rows("result")).isEmpty();
  }

  @Test
  void aDuckDbFileMayHaveTheNameOfOneOfItsSchemas() {
    database = new Database(Database.Kind.DUCKDB, "jdbc:duckdb:" + folder.resolve("sales.duckdb"));
    database.execute("CREATE SCHEMA sales", "CREATE TABLE src AS SELECT 1 AS k");
    project = new Sandbox(folder).connect(Map.of("db", database));
    for (int times = 0; times < 2; times++) {
      run("target", "out: {type: target, input: src, connection: db, table: sales.result}").ok();
    }
    assertThat(rows("sales.sales.result")).containsExactly("1", "1");
  }

  @Test
  void aNameThatWouldBeCutShortIsRefused() {
    given(Database.Kind.POSTGRES);
    assertThat(
            run(
                    "target",
                    "out: {type: target, input: src, connection: db, table: "
                        + "é".repeat(32)
                        + "}")
                .err())
        .contains("too long a name");
  }

  @Test
  void twoConnectionsMayNameOneDuckDbFile() {
    given(Database.Kind.DUCKDB);
    project.connect(Map.of("db", database, "same", database));
    run("etl", "out: {type: target, input: src, connection: same, table: result}").ok();
    assertThat(rows("result")).containsExactly("1|a", "2|bb");
  }
}
