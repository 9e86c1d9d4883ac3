package dev.downstage.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.downstage.conformance.cases.Case;
import dev.downstage.conformance.cases.OnDatabases;
import dev.downstage.conformance.generator.RandomFlow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds every database and mode to the interpreter's rows. {@code -Dflows=300} sets the number of
 * flows, and {@code -Dflows.seed=1} the first seed.
 */
class RandomFlowsTest {
  @TestFactory
  Stream<DynamicTest> everySiteAgreesWithTheInterpreter(@TempDir Path scratch) {
    long first = Long.getLong("flows.seed", 1);
    return LongStream.range(first, first + Long.getLong("flows", 6))
        .mapToObj(seed -> dynamicTest("seed " + seed, () -> verify(RandomFlow.of(seed), scratch)));
  }

  private static void verify(Case flow, Path scratch) throws IOException {
    for (OnDatabases run : OnDatabases.usual(flow)) {
      try {
        run.verify(Files.createTempDirectory(scratch, "flow"));
      } catch (AssertionError | RuntimeException | SQLException wrong) {
        throw new AssertionError(
            flow.name() + ": " + wrong.getMessage() + "\n" + flow.flow("db", "db"), wrong);
      }
    }
  }

  @Test
  void seedsGiveValidFlowsOfWhichMostHaveRowsToCompare() {
    assertThat(LongStream.range(0, 100).mapToObj(RandomFlow::of))
        .allSatisfy(flow -> assertThat(flow.stages()).hasSizeBetween(1, 8))
        .filteredOn(
            flow -> flow.expected().values().stream().anyMatch(link -> !link.rows().isEmpty()))
        .hasSizeGreaterThan(70);
  }

  @Test
  void oneSeedAlwaysGivesTheSameCase() {
    assertThat(RandomFlow.of(7)).isEqualTo(RandomFlow.of(7)).isNotEqualTo(RandomFlow.of(8));
  }
}
