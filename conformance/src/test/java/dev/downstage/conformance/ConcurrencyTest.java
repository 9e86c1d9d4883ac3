package dev.downstage.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.downstage.conformance.fixture.Database;
import dev.downstage.conformance.fixture.Postgres;
import dev.downstage.conformance.fixture.Sandbox;
import dev.downstage.core.flow.Settings;
import dev.downstage.runtime.project.Compiled;
import dev.downstage.runtime.project.Project;
import dev.downstage.runtime.project.Request;
import dev.downstage.runtime.run.Progress;
import dev.downstage.runtime.run.Report;
import dev.downstage.runtime.run.Runner;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs that meet other programs, or are stopped. Each is held at a chosen step, never by a clock.
 */
class ConcurrencyTest {
  @TempDir Path folder;
  private final Database database = Postgres.newSchema();

  private Compiled compile(String name, String mode, String flow) {
    new Sandbox(folder)
        .connect(Map.of("db", database))
        .write(name, "settings: {mode: " + mode + "}\n" + flow);
    return Project.at(folder, folder, Map.of())
        .compile(
            folder.resolve(name),
            new Request(Settings.Overrides.NONE, Map.of(), Map.of(), Set.of(), folder));
  }

  /** T27. In etl mode the second read is on another connection, while the first one loads. */
  @ParameterizedTest
  @ValueSource(strings = {"etl", "source", "target"})
  void allReadsOfADatabaseSeeOneSnapshot(String mode) {
    database.execute("CREATE TABLE src (k integer)", "INSERT INTO src VALUES (0)");
    Compiled compiled =
        compile(
            "flow.yaml",
            mode,
            """
            stages:
              one: {type: source, connection: db, table: src}
              two: {type: source, connection: db, table: src}
              file: {type: target, input: one, file: out.csv}
              table: {type: target, input: two, connection: db, table: out}
            """);
    Report report =
        new Runner(
                compiled,
                (number, steps, step, rows) ->
                    () -> database.execute("INSERT INTO src VALUES (" + number + ")"))
            .run();
    assertThat(report.failure()).isEmpty();
    assertThat(database.rows("SELECT * FROM out"))
        .containsExactlyElementsOf(new Sandbox(folder).read("out.csv").lines().skip(1).toList());
    assertThat(database.rows("SELECT * FROM src").size())
        .isGreaterThan(database.rows("SELECT * FROM out").size() + 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"etl", "target"})
  void cancellingStopsTheStatementAndChangesNothing(String mode) {
    String mark = Postgres.newName();
    Runner runner =
        new Runner(
            compile(
                "flow.yaml",
                mode,
                """
                stages:
                  slow: {type: source, connection: db, sql: "SELECT 1 AS k FROM pg_sleep(600) AS MARK"}
                  some: {type: filter, input: slow, where: k > 0}
                  out: {type: target, input: some, connection: db, table: out}
                """
                    .replace("MARK", mark)),
            Progress.NONE);
    CompletableFuture<Report> run =
        CompletableFuture.supplyAsync(runner::run, work -> new Thread(work).start());
    await(
        "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND query LIKE '%"
            + mark
            + "%'",
        run);
    runner.cancel();
    assertThat(run.join().failure().orElseThrow().message())
        .isEqualTo("The run was cancelled.\nNo target was changed.");
    assertThat(database.rows("SELECT to_regclass('out')")).containsExactly("NULL");
  }

  @ParameterizedTest
  @ValueSource(strings = {"src", "out"})
  void aTableAlteredSinceTheCompileFailsTheRun(String table) {
    database.execute(
        "CREATE TABLE src AS SELECT CAST(1 AS bigint) AS k", "CREATE TABLE out (k bigint)");
    Compiled compiled =
        compile(
            "flow.yaml",
            "etl",
            """
            stages:
              src: {type: source, connection: db, table: src}
              out: {type: target, input: src, connection: db, table: out}
            """);
    database.execute("ALTER TABLE " + table + " ALTER k TYPE double precision");
    assertThat(new Runner(compiled, Progress.NONE).run().failure().orElseThrow().message())
        .contains("column \"k\" is double now, but was int64");
    assertThat(database.rows("SELECT * FROM out")).isEmpty();
  }

  @Test
  void anAppendNeverLosesAnotherWritersRows() {
    Sandbox project = new Sandbox(folder).write("in.csv", "k\n1\n").write("log.csv", "k\n0\n");
    Compiled compiled =
        compile(
            "flow.yaml",
            "etl",
            """
            stages:
              src: {type: source, file: in.csv}
              log: {type: target, input: src, file: log.csv, action: append}
              out: {type: target, input: src, connection: db, table: out}
            """);
    Report report =
        new Runner(
                compiled,
                (number, steps, step, rows) ->
                    () -> {
                      if (number == compiled.plan().steps().size()) {
                        project.write("log.csv", "k\n0\n2\n");
                      }
                    })
            .run();
    assertThat(report.failure().orElseThrow().message())
        .contains("changed by someone else", "No target was changed.");
    assertThat(project.read("log.csv")).isEqualTo("k\n0\n2\n");
  }

  private void await(String query, CompletableFuture<Report> run) {
    while (database.rows(query).isEmpty()) {
      assertThat(run).isNotDone();
    }
  }
}
