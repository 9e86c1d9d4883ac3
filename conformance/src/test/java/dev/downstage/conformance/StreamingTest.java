package dev.downstage.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.downstage.conformance.fixture.Database;
import dev.downstage.conformance.fixture.Sandbox;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** T46. A result that is larger than the heap passes through it. */
@EnabledIfSystemProperty(named = "wide", matches = "true")
class StreamingTest {
  @ParameterizedTest
  @MethodSource(Sites.KINDS)
  void noDriverHoldsAWholeResult(Database.Kind kind, @TempDir Path folder) throws Exception {
    Database database = kind.create(folder);
    database.execute(
        "CREATE TABLE src AS SELECT n, repeat('x', 500) AS filler FROM "
            + database.numbers(1, 300_000));
    Process run =
        new Sandbox(folder)
            .connect(Map.of("db", database))
            .write(
                "flow.yaml",
                """
                stages:
                  src: {type: source, connection: db, table: src}
                  all: {type: filter, input: src, where: n > 0}
                  out: {type: target, input: all, connection: db, table: result}
                """)
            .spawn("run", "flow.yaml");
    assertThat(new String(run.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
        .contains("300,000 rows written");
    assertThat(database.rows("SELECT count(*), sum(length(filler)) FROM result"))
        .containsExactly("300000|150000000");
  }
}
