package dev.downstage.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.downstage.conformance.fixture.Database;
import dev.downstage.conformance.fixture.Jars;
import dev.downstage.conformance.fixture.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What a transformer does beside giving rows: logs, keys, triggers and a project's own routines.
 */
class TransformerTest {
  @TempDir Path folder;
  private Database database;
  private Sandbox project;

  private void given(Database.Kind kind) {
    database = kind.create(folder);
    database.execute(
        "CREATE TABLE src (k integer PRIMARY KEY, v text)",
        "INSERT INTO src VALUES (2, NULL), (1, 'ann'), (3, 'bo')");
    project = new Sandbox(folder, Map.of("REGION", "north")).connect(Map.of("db", database));
  }

  private Sandbox.Outcome run(String mode, String stages) {
    return project
        .write(
            "flow.yaml",
            "stages:\n  src: {type: source, connection: db, table: src}\n"
                + stages.indent(2)
                + "  out: {type: target, input: t, connection: db, table: result}\n")
        .downstage("run", "flow.yaml", "--mode", mode);
  }

  @ParameterizedTest
  @MethodSource(Sites.EACH)
  void messagesAndPeeksGoToTheLogInOrder(Database.Kind kind, String mode) {
    given(kind);
    Sandbox.Outcome outcome =
        run(
                mode,
                """
                sorted: {type: sort, input: src, by: [k], statistics: true}
                seen: {type: peek, input: sorted, rows: 2}
                t:
                  type: transformer
                  input: src
                  variables: {said: "If k > 1 Then PrintWarning('high ' : k) Else ''"}
                  columns: {k: k, where: "DSJobName : ' ' : GetEnvironment('REGION')"}
                """)
            .ok();
    assertThat(outcome.err().lines())
        .containsExactly(
            "sorted: statistics: rows=3, keys=3",
            "seen: row: k=1, v=ann",
            "seen: row: k=2, v=NULL",
            "t: warning: high 2",
            "t: warning: high 3");
    assertThat(database.rows("SELECT * FROM result WHERE k = 1")).containsExactly("1|flow north");
  }

  @ParameterizedTest
  @MethodSource(Sites.EACH)
  void surrogateKeysGoOnFromTheTargetsOwn(Database.Kind kind, String mode) {
    given(kind);
    String stage =
        "t: {type: surrogate_key, input: src, column: sk, key_source: {connection: db, table:"
            + " result, column: sk}}";
    assertThat(run(mode, stage.replace("table: result", "table: uot")).err())
        .contains("no table \"uot\"");
    run(mode, stage).ok();
    run(mode, stage).ok();
    assertThat(database.rows("SELECT sk, k FROM result ORDER BY 1"))
        .containsExactly("1|1", "2|2", "3|3", "4|1", "5|2", "6|3");
  }

  @ParameterizedTest
  @MethodSource(Sites.EACH)
  void aSequenceElsewhereGoesOnFromRunToRunAndAPreviewLeavesIt(Database.Kind kind, String mode) {
    given(Database.Kind.POSTGRES);
    Database keys = kind.create(folder);
    keys.execute(
        "CREATE SEQUENCE \"Key's\" INCREMENT BY -5 MAXVALUE 100 START WITH 100"
            + (kind == Database.Kind.MARIADB ? " NOCACHE" : ""),
        "CREATE SEQUENCE wheel MAXVALUE 2 CYCLE");
    project.connect(Map.of("db", database, "keys", keys));
    String stage =
        "t: {type: surrogate_key, input: src, column: sk, key_source: {connection: keys, sequence:"
            + " key's}}";
    assertThat(run(mode, stage.replace("key's", "wheel")).err()).contains("could give a key twice");
    assertThat(run(mode, stage.replace("key's", "keys")).err()).contains("no sequence \"keys\"");
    run(mode, stage).ok();
    assertThat(project.downstage("preview", "flow.yaml", "t").ok().out())
        .contains("85", "80", "75");
    run(mode, stage).ok();
    assertThat(database.rows("SELECT sk, k FROM result ORDER BY 1 DESC"))
        .containsExactly("100|1", "95|2", "90|3", "85|1", "80|2", "75|3");
  }

  @ParameterizedTest
  @MethodSource(Sites.EACH)
  void sqlTriggersArePartOfTheRunsTransaction(Database.Kind kind, String mode) {
    given(kind);
    database.execute("CREATE TABLE audit (n bigint)");
    String stage =
        """
        t:
          type: transformer
          input: src
          columns: {k: 6 / (k - BAD)}
          before: {connection: db, sql: "INSERT INTO src VALUES (6, 'new');"}
          after: [{connection: db, sql: SELECT 1}, {connection: db, sql: INSERT INTO audit SELECT count(*) FROM result}]
        """;
    assertThat(run(mode, stage.replace("BAD", "6")).err()).contains("division by zero");
    assertThat(database.rows("SELECT count(*) FROM src")).containsExactly("3");
    run(mode, stage.replace("BAD", "0")).ok();
    assertThat(database.rows("SELECT * FROM audit")).containsExactly("4");
    assertThat(run(mode, stage.replace("BAD", "0").replace("SELECT 1", "/**/ commit")).err())
        .contains("cannot end the run's transaction");
  }

  @ParameterizedTest
  @MethodSource(Sites.EACH)
  void passesFollowEachOtherOverManyRows(Database.Kind kind, String mode) {
    given(kind);
    database.execute("INSERT INTO src SELECT n, 'x' FROM " + database.numbers(4, 20_000));
    String pass =
        "{type: transformer, input: IN, variables: {h: {value: \"Mod(h * 31 + k, 1000003)\","
            + " initial: 0, type: int64}}, columns: {k: h}}\n";
    run(
            mode,
            "a: "
                + pass.replace("IN", "src")
                + "b: "
                + pass.replace("IN", "a")
                + "c: "
                + pass.replace("IN", "b")
                + "t: {type: aggregator, input: c, columns: {total: Sum(k)}}")
        .ok();
    long[] state = new long[3];
    long total = 0;
    for (long k = 1; k <= 20_000; k++) {
      long value = k;
      for (int stage = 0; stage < state.length; stage++) {
        state[stage] = (state[stage] * 31 + value) % 1_000_003;
        value = state[stage];
      }
      total += value;
    }
    assertThat(database.rows("SELECT * FROM result")).containsExactly(String.valueOf(total));
  }

  @Test
  void anEndlessLoopAndAnEmptyCacheFailTheRun() {
    given(Database.Kind.DUCKDB);
    assertThat(
            run(
                    "etl",
                    "t: {type: transformer, input: src, loop: {while: k > 0}, where: k < 0,"
                        + " columns: {k: k}}")
                .err())
        .contains("gone round more than 1,000,000 times");
    assertThat(
            run(
                    "etl",
                    "t: {type: transformer, input: src, loop: {while: \"@ITERATION < 2\","
                        + " variables: {n: GetSavedInputRecord()}}, columns: {k: k}}")
                .err())
        .contains("no saved row left");
  }

  @Test
  void aTargetCutsTextOnlyWhenAskedTo() {
    given(Database.Kind.POSTGRES);
    database.execute("CREATE TABLE short (k integer, v varchar(2))");
    run(
            "target",
            "t: {type: copy, input: src}\n"
                + "short: {type: target, input: src, connection: db, table: short, truncate: true}")
        .ok();
    assertThat(database.rows("SELECT v FROM short ORDER BY k")).containsExactly("an", "NULL", "bo");
  }

  private void addJar() throws IOException {
    Jars.compile(
        project,
        "Tools",
        """
        public class Tools {
          static long calls;
          public static String mask(String text, Long keep) {
            calls++;
            return text == null ? "none" : text.substring(0, keep.intValue()) + "*";
          }
          public static void check() {
            if (calls != 3) throw new IllegalStateException(calls + " calls");
          }
        }
        """);

    project.write(
        "downstage.yaml",
        project.read("downstage.yaml") + "routines: {Mask: Tools.mask, check: Tools.check}\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"etl", "target"})
  void aProjectsJarGivesFunctionsAndTriggers(String mode) throws IOException {
    given(Database.Kind.POSTGRES);
    addJar();
    String stage =
        "t: {type: transformer, input: src, columns: {k: k, v: {value: \"routine.Mask(v, 1)\","
            + " type: string(9)}}, after: {routine: check}}";
    assertThat(run(mode, stage.replace("Mask", "Maks")).err())
        .contains("did you mean \"routine.Mask\"?");
    assertThat(run(mode, stage.replace("v, 1", "v, 3")).err())
        .contains(
            "routine Mask threw java.lang.StringIndexOutOfBoundsException",
            "No target was changed.");
    assertThat(run(mode, stage.replace("after", "before")).err()).contains("0 calls");
    run(mode, stage).ok();
    assertThat(database.rows("SELECT v FROM result ORDER BY k"))
        .containsExactly("a*", "none", "b*");
  }
}
