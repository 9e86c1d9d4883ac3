package dev.downstage.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.downstage.conformance.fixture.Database;
import dev.downstage.conformance.fixture.Postgres;
import dev.downstage.conformance.fixture.Sandbox;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The commands and their options. */
class CommandsTest {
  @TempDir Path folder;

  private Sandbox sample() {
    Sandbox project = new Sandbox(folder);
    project.downstage("init").ok();
    return project;
  }

  @Test
  void initWritesAProjectThatRunsAndOverwritesNothing() {
    Sandbox project = sample();
    assertThat(project.downstage("run", "revenue", "--show").ok().out())
        .contains("4 rows written, 1 rejected", "mode auto")
        .containsPattern("Europe +311.00 +3")
        .containsPattern("read +orders +9 rows");
    assertThat(project.downstage("run", "flows/latest_orders.yaml", "--show").ok().out())
        .containsPattern("c-102 +15 Mar 2024 +large");
    assertThat(project.downstage("init").code()).isEqualTo(2);
  }

  @Test
  void checkCompileAndPreviewChangeNothing() {
    Sandbox project = sample();
    assertThat(project.downstage("check").ok().out())
        .isEqualTo("flows/latest_orders.yaml: ok\nflows/revenue.yaml: ok\n");
    assertThat(project.downstage("compile", "--json", "--mode", "target").ok().out().lines())
        .hasSize(2)
        .allMatch(line -> line.contains("\"verdict\":\"full pushdown\""));
    assertThat(project.downstage("preview", "revenue", "located.rejects", "--json").ok().out())
        .contains("[[\"7\",\"c-105\"");
    assertThat(
            project
                .downstage("preview", "latest_orders", "newest_first", "-n", "2")
                .ok()
                .out()
                .lines()
                .skip(3)
                .map(line -> line.strip().charAt(0)))
        .containsExactly('9', '8');
    assertThat(folder.resolve("warehouse.duckdb")).doesNotExist();
    assertThat(folder.resolve("out")).doesNotExist();
    project.downstage("compile", "--mode", "target", "--out", "sql").ok();
    assertThat(project.read("sql/revenue.sql"))
        .contains("\"recent\" AS (", "INSERT INTO \"main\".\"revenue_by_region\"");
  }

  @Test
  void theProjectIsFoundFromAnyFolderAndBindsAreRelativeToIt() {
    sample();
    Sandbox elsewhere =
        new Sandbox(folder.resolve("data")).write("other.txt", "code;region\nXX;Nowhere\n");
    elsewhere
        .downstage(
            "run",
            "../flows/revenue.yaml",
            "--bind",
            "countries=other.txt",
            "--bind",
            "report=report.csv",
            "--bind",
            "unknown=@local:lost",
            "-p",
            "since=2024-03-01")
        .ok();
    assertThat(elsewhere.read("report.csv")).isEqualTo("region,revenue,orders\nNowhere,60.00,1\n");
    assertThat(
            elsewhere
                .downstage("preview", "revenue", "orders", "--bind", "orders=@local:lost")
                .ok()
                .out())
        .contains("c-102", "c-106")
        .doesNotContain("c-105");
  }

  @Test
  void settingsAreOverriddenByTheFlowAndThenTheCommandLine() {
    Sandbox project = sample();
    project.write(
        "flows/revenue.yaml", "settings: {mode: etl}\n" + project.read("flows/revenue.yaml"));
    assertThat(project.downstage("compile", "revenue", "--json").json())
        .containsEntry("mode", "etl");
    assertThat(project.downstage("compile", "revenue", "--json", "--enable-elt-mode").json())
        .containsEntry("mode", "target");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          run revenu                       | did you mean "revenue"?
          run revenue --mode traget        | did you mean "target"?
          run revenue -p sinse=2024-01-01  | did you mean "since"?
          run revenue -p since=yesterday   | "yesterday" is not a valid date
          run revenue --bind recent=x.csv  | neither a source nor a target
          preview revenue totls            | did you mean "totals"?
          run revenue --fast               | Unknown option
          """)
  void aFaultyCommandLineIsInvalid(String command, String message) {
    Sandbox.Outcome outcome = sample().downstage(command.split(" ", -1));
    assertThat(outcome.code()).isEqualTo(2);
    assertThat(outcome.err()).contains(message);
    assertThat(outcome.out()).isEmpty();
  }

  @Test
  void aSecretThatAFlowTakesFromTheEnvironmentIsMaskedInItsSql() {
    Sandbox project =
        new Sandbox(folder, Map.of("API_TOKEN", "it's-hidden"))
            .write("in.csv", "v\nit's-hidden\n")
            .write(
                "flow.yaml",
                """
                parameters: {wanted: {default: "${env.API_TOKEN}"}}
                stages:
                  in: {type: source, file: in.csv}
                  some: {type: filter, input: in, where: v = wanted}
                  out: {type: target, input: some, file: out.csv}
                """);
    assertThat(project.downstage("compile", "flow.yaml").ok().out())
        .contains("= '***'")
        .doesNotContain("hidden");
    assertThat(project.downstage("run", "flow.yaml", "--json").ok().out()).doesNotContain("hidden");
    assertThat(project.read("out.csv")).isEqualTo("v\nit's-hidden\n");
  }

  @Test
  void jsonHasAnObjectForAFlowThatIsInvalid() {
    assertThat(sample().downstage("run", "revenue", "--json", "-p", "since=soon").json())
        .containsEntry("flow", "revenue")
        .containsEntry("status", "invalid");
  }

  @Test
  void offlineNeedsNoServerAndNoSecret() {
    Sandbox project =
        new Sandbox(folder)
            .write(
                "downstage.yaml",
                "connections: {db: {url: \"jdbc:postgresql://${env.HOST}/db\", password:"
                    + " \"${env.PASSWORD}\"}}")
            .write(
                "flow.yaml",
                """
                stages:
                  people: {type: source, connection: db, table: people, columns: {id: int64, name: string(40)}}
                  named: {type: filter, input: people, where: name > 'M'}
                  out: {type: target, input: named, connection: db, table: result}
                """);
    assertThat(project.downstage("compile", "--offline", "--mode", "target").ok().out())
        .startsWith("full pushdown")
        .contains("\"people_2\" AS (", "FROM \"people\"");
  }

  @ParameterizedTest
  @MethodSource(Sites.EACH)
  void parametersStayValuesAndNamesInCustomSql(Database.Kind kind, String mode) {
    Database database = kind.create(folder);
    database.execute(
        "CREATE TABLE \"odd\"\"; name\" (n integer)",
        "INSERT INTO \"odd\"\"; name\" VALUES (1), (2)");
    Sandbox project =
        new Sandbox(folder)
            .connect(Map.of("db", database))
            .write(
                "flow.yaml",
                """
                parameters:
                  word: {type: string}
                  less: {type: int32, default: -5}
                  from: {type: identifier, default: '"odd""; name"'}
                  test: {type: sql, default: n > 1}
                stages:
                  query:
                    type: source
                    connection: db
                    sql: |
                      WITH q AS (SELECT * FROM ${from}) -- not ${word}
                      SELECT n-${less} AS n, ${word} AS word, '$${x};
                      ?' AS plain FROM q WHERE ${test} ORDER BY 1; -- the end
                  out: {type: target, input: query, connection: db, table: result}
                """);
    if (kind == Database.Kind.MARIADB) {
      project.write("flow.yaml", project.read("flow.yaml").replace("-- the end", "# the `end"));
    }
    String word = "'); DROP TABLE x; -- \\ ${less} {fn now()}\n";
    project.downstage("run", "flow.yaml", "--mode", mode, "-p", "word=" + word).ok();
    assertThat(database.rows("SELECT * FROM result")).containsExactly("7|" + word + "|${x};\n?");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          SELECT '${word}' AS w     | a parameter cannot stand inside quotes
          SELECT 1 AS a; SELECT 2   | more than one statement
          SELECT 1) AS a, (SELECT 2 | parentheses do not pair up
          SELECT nothing            | refuses the query: column "nothing" does not exist
          """)
  void customSqlThatCannotBeNestedIsRefused(String sql, String message) {
    Sandbox project =
        new Sandbox(folder)
            .connect(Map.of("db", Postgres.newSchema()))
            .write(
                "flow.yaml",
                "parameters: {word: {default: x}}\n"
                    + "stages:\n"
                    + "  q: {type: source, connection: db, sql: \""
                    + sql
                    + "\"}\n  out: {type: target, input: q, file: out.csv}");
    assertThat(project.downstage("check").err()).contains("flow.yaml:3:", message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          -7 / 2                | 0 | -3.5000000000
          @TRUE                 | 0 | 1
          'a' : SetNull()       | 0 | NULL
          1 / 0                 | 1 |
          UpCase(               | 2 |
          """)
  void evalPrintsTheValueAlone(String expression, int code, String value) {
    Sandbox.Outcome outcome = new Sandbox(folder).downstage("eval", expression);
    assertThat(outcome.code()).isEqualTo(code);
    assertThat(outcome.out()).isEqualTo(value == null ? "" : value + "\n");
  }
}
