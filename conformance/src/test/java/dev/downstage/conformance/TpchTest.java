package dev.downstage.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.downstage.conformance.fixture.Database;
import dev.downstage.conformance.fixture.Sandbox;
import dev.downstage.conformance.fixture.Tpch;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The example flows give the answers that the TPC-H library ships. */
class TpchTest {
  private static final Path PROJECT = Path.of("../examples/tpch").toAbsolutePath().normalize();

  @ParameterizedTest
  @EnumSource(Database.Kind.class)
  void flowsGiveTheLibrarysAnswersInEveryMode(Database.Kind kind, @TempDir Path folder)
      throws Exception {
    Database database = kind.create(folder);
    Tpch.load(database, 0.01);
    Sandbox project =
        new Sandbox(
            PROJECT,
            Map.of(
                "TPCH_URL",
                database.url() + (kind == Database.Kind.POSTGRES ? "&user=postgres" : "")));
    for (int query : List.of(1, 5, 6, 12, 14, 19)) {
      for (String mode : List.of("etl", "source", "target")) {
        database.execute("DROP TABLE IF EXISTS answer_" + query);
        Sandbox.Outcome run =
            project
                .downstage("run", "q" + query, "--mode", mode, "--fallback", "fail", "--json")
                .ok();
        assertThat(run.json())
            .containsEntry("verdict", mode.equals("etl") ? "no pushdown" : "full pushdown");
        List<List<String>> expected =
            Tpch.answer(query).stream().sorted(Comparator.comparing(List::toString)).toList();
        List<List<String>> actual =
            database.rows("SELECT * FROM answer_" + query).stream()
                .sorted()
                .map(row -> List.of(row.split("\\|", -1)))
                .toList();
        assertThat(actual)
            .as("query %d in mode %s", query, mode)
            .hasSameSizeAs(expected)
            .zipSatisfy(
                expected,
                (row, answer) ->
                    assertThat(row)
                        .hasSameSizeAs(answer)
                        .zipSatisfy(answer, TpchTest::assertSameValue));
      }
    }
  }

  /** The library rounds averages to two places, and has query 14 as a double. */
  private static void assertSameValue(String actual, String expected) {
    if (!expected.matches("[0-9.]+")) {
      assertThat(actual).isEqualTo(expected);
      return;
    }
    BigDecimal ours = new BigDecimal(actual);
    BigDecimal theirs = new BigDecimal(expected);
    int scale = ours.scale() == 10 ? Math.min(10, theirs.scale()) : ours.scale();
    assertThat(ours.setScale(scale, RoundingMode.HALF_UP))
        .isEqualByComparingTo(
            theirs.scale() > 10 ? theirs.setScale(scale, RoundingMode.HALF_UP) : theirs);
  }
}
