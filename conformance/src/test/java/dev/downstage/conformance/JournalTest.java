package dev.downstage.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.downstage.conformance.fixture.Database;
import dev.downstage.conformance.fixture.Flows;
import dev.downstage.conformance.fixture.Postgres;
import dev.downstage.conformance.fixture.Sandbox;
import dev.downstage.runtime.journal.Event;
import dev.downstage.runtime.run.Progress;
import dev.downstage.runtime.run.Runner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a run leaves on record, and what {@code runs} and {@code clean} make of it. */
class JournalTest {
  @TempDir Path folder;

  private Sandbox copying() {
    return new Sandbox(folder)
        .write("downstage.yaml", "{}")
        .write("in.csv", "k,n\n1,1\n2,x\n")
        .write(
            "flow.yaml",
            """
            parameters: {most: {type: int32, default: 1}}
            stages:
              src: {type: source, file: in.csv, columns: {n: int32}, max_rejects: "${most}"}
              out: {type: target, input: src, file: out.csv}
            """);
  }

  private Sandbox loading(Database database, String options) {
    String flow =
        """
        stages:
          src: {type: source, file: in.csv}
          t: {type: target, input: src, connection: db, table: t, OPTIONS}
        """;
    return copying()
        .connect(Map.of("db", database))
        .write("flow.yaml", flow.replace("OPTIONS", options));
  }

  @Test
  void runsListsAndShowsThem() throws IOException {
    Sandbox project = copying();
    assertThat(project.downstage("runs").ok().out()).startsWith("There are no runs");
    String first =
        String.valueOf(project.downstage("run", "flow.yaml", "--json").ok().json().get("run"));
    assertThat(project.downstage("run", "flow.yaml", "-p", "most=0").code()).isEqualTo(1);
    assertThat(project.downstage("runs").ok().out().lines().skip(1))
        .satisfiesExactly(
            line -> assertThat(line).contains("flow  failed", "unchanged: out"),
            line ->
                assertThat(line).startsWith(first).contains("flow  succeeded", " changed: out"));
    assertThat(project.downstage("runs", first.substring(0, 6)).ok().out())
        .contains("1 inserted", "write out.csv aside (1 row, ", "COPY (", "The run succeeded.");
    Map<String, Object> failed = project.downstage("runs", "last", "--json").ok().json();
    Path kept = Path.of(String.valueOf(failed.get("folder")));
    assertThat(failed.get("error")).asString().contains("max_rejects");
    assertThat(kept.resolve("compile.log")).content().startsWith("no pushdown: flow");
    try (Stream<Path> files = Files.list(kept)) {
      assertThat(files.filter(file -> file.toString().contains("rejects-")).toList())
          .singleElement()
          .satisfies(
              file ->
                  assertThat(file)
                      .content()
                      .startsWith("{\"k\":\"2\",\"n\":\"x\",\"error_code\":\"invalid_value\""));
    }
    assertThat(Files.getPosixFilePermissions(kept.getParent()))
        .allMatch(right -> right.name().startsWith("OWNER"));
    assertThat(project.downstage("runs", "zzz").code()).isEqualTo(2);
    assertThat(project.downstage("clean", "--keep", "1").ok().out()).contains("Forgot 1 run.");
    assertThat(project.downstage("runs").out()).doesNotContain(first).contains("failed");
  }

  @ParameterizedTest
  @MethodSource(Sites.KINDS)
  void aFailedRunKeepsItsBadRows(Database.Kind kind) {
    Database database = kind.create(folder);
    database.execute(
        "CREATE TABLE t (k integer PRIMARY KEY, n integer)", "INSERT INTO t VALUES (1, 0)");
    Sandbox project = loading(database, "");
    Supplier<String> kept =
        () ->
            project.read(
                project
                    .downstage("run", "flow.yaml")
                    .err()
                    .replaceFirst("(?s).* are in (\\S+)\\.\n.*", "$1"));
    assertThat(kept.get()).hasLineCount(2).contains("\"n\":\"x\",\"error_code\":\"invalid_value\"");
    project.write("in.csv", "k,n\n1,1\n2,2\n");
    assertThat(kept.get())
        .hasLineCount(1)
        .startsWith("{\"k\":\"1\",\"n\":\"1\",\"error_code\":\"key_exists\"");
  }

  @Test
  void cleanLeavesALiveRunAlone() {
    Sandbox project = copying();
    List<String> seen = new ArrayList<>();
    Progress cleaning =
        Flows.watching(
            event -> {
              if (event instanceof Event.Publishing) {
                seen.addAll(
                    List.of(
                        project.apart("clean"),
                        project.downstage("clean").ok().out(),
                        project.downstage("runs").ok().out()));
              }
            });
    assertThat(new Runner(Flows.compile(project), cleaning).run().failure()).isEmpty();
    assertThat(seen.subList(0, 2)).allMatch(said -> said.contains("nothing to clean"));
    assertThat(seen.get(2)).contains("running");
    assertThat(project.read("out.csv")).isEqualTo("k,n\n1,1\n");
  }

  /** The lines are of format 1, as it is stored. */
  @Test
  void aKilledRunsJournalIsReadAndMended() {
    String name = "20240101-120000.000-0a1b2c3d";
    Sandbox project =
        new Sandbox(folder)
            .write("one.csv", "new\n")
            .write(".two.tmp", "new\n")
            .write(".not-journalled.tmp", "")
            .write(".downstage/open/" + name, "")
            .write(
                ".downstage/runs/" + name + "/journal.jsonl",
                """
                {"began":{"format":1,"run":"0a1b2c3d","flow":"old","time":"2024-01-01T12:00:00Z"}}
                {"planned":{"verdict":"no pushdown","mode":"etl","targets":[{"name":"one","place":"one.csv"},{"name":"two","place":"two.csv"}]}}
                {"started":{"step":1,"site":"engine","purpose":"write one.csv aside","sql":"COPY"}}
                {"aside":{"stage":"one","path":"HERE/one.csv","aside":"HERE/.one.tmp","version":null}}
                {"finished":{"step":1,"rows":1,"milliseconds":5}}
                {"aside":{"stage":"two","path":"HERE/two.csv","aside":"HERE/.two.tmp","version":"absent"}}
                {"publishing":{"stage":"one"}}
                {"settled":{"comm\
                """
                    .replace("HERE", folder.toString()));
    assertThat(project.downstage("runs").ok().out())
        .contains("0a1b2c3d  2024-01-01 12:00:00  old", "killed", "unchanged: two; changed: one");
    assertThat(folder.resolve(".two.tmp")).exists();
    assertThat(project.downstage("clean").ok().out()).isEqualTo("Cleaned up after 1 run.\n");
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("one.csv", ".not-journalled.tmp", ".downstage");
  }

  @Test
  void aJournalOfALaterFormatIsLeftAlone() {
    String name = "20240101-120000.000-0a1b2c3d";
    String journal =
        "{\"began\":{\"format\":2,\"run\":\"0a1b2c3d\",\"flow\":\"new\",\"time\":\"2024-01-01T12:00:00Z\"}}\n";
    Sandbox project =
        new Sandbox(folder)
            .write(".downstage/open/" + name, "")
            .write(".downstage/runs/" + name + "/journal.jsonl", journal);
    project.downstage("clean").ok();
    assertThat(project.downstage("runs").ok().out()).contains("of a later version");
    assertThat(project.read(".downstage/runs/" + name + "/journal.jsonl")).isEqualTo(journal);
  }

  @ParameterizedTest
  @MethodSource(Sites.SERVERS)
  void statementsCarryTheRunsId(Database.Kind kind) {
    Database database = kind.create(folder);
    database.execute("CREATE TABLE t (k integer, n text)", "CREATE TABLE seen (statement text)");
    String own =
        kind == Database.Kind.POSTGRES
            ? "current_query()"
            : "info FROM information_schema.processlist WHERE id = connection_id()";
    Sandbox project = loading(database, "after_sql: INSERT INTO seen SELECT " + own);
    Object run = project.downstage("run", "flow.yaml", "--json").ok().json().get("run");
    assertThat(database.rows("SELECT * FROM seen"))
        .singleElement()
        .asString()
        .startsWith("/* downstage " + run + " */ INSERT");
  }

  @Test
  void aPasswordIsInNoOutputAndNoStoredFile() throws IOException {
    String password = "s3cret'pass";
    String user = Postgres.newName();
    Database database = Postgres.newSchema();
    database.execute("CREATE USER " + user + " SUPERUSER PASSWORD 's3cret''pass'");
    Sandbox project =
        new Sandbox(folder, Map.of("WORD", password))
            .write(
                "downstage.yaml",
                "connections: {db: {url: '"
                    + database.url()
                    + "', user: "
                    + user
                    + ", password: '${env.WORD}'}}")
            .write(
                "flow.yaml",
                """
                parameters: {sql: {type: sql, default: ""}}
                stages:
                  src: {type: source, connection: db, sql: "SELECT CAST(${env.WORD} AS text) AS s, 1 AS n"}
                  look: {type: peek, input: src}
                  t: {type: target, input: look, connection: db, table: t, checks: [{types: {s: int32}}], max_rejects: 1, after_sql: "SELECT 1 ${sql}"}
                  u: {type: target, input: src, connection: db, table: u, after_sql: "SELECT 1 ${sql}"}
                """);
    List<Sandbox.Outcome> outcomes =
        List.of(
            project.downstage("run", "flow.yaml", "--json").ok(),
            project.downstage("run", "flow.yaml", "-p", "sql=FROM u WHERE CAST(s AS integer) = 1"),
            new Sandbox(folder, Map.of("WORD", password + "!")).downstage("run", "flow.yaml"),
            project.downstage("runs", "--json").ok(),
            project.downstage("runs", "last").ok());
    assertThat(outcomes).extracting(Sandbox.Outcome::code).containsExactly(0, 1, 1, 0, 0);
    assertThat(outcomes)
        .allSatisfy(outcome -> assertThat(outcome.out() + outcome.err()).doesNotContain("s3cret"));
    try (Stream<Path> files = Files.walk(folder)) {
      assertThat(files.filter(Files::isRegularFile).toList())
          .hasSizeGreaterThan(9)
          .allSatisfy(file -> assertThat(file).content().doesNotContain("s3cret"));
    }
  }
}
