package dev.downstage.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.downstage.conformance.fixture.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Names match in any letter case, but a column is never taken for its twin in another case. */
class LetterCaseTest {
  @TempDir Path folder;

  @Test
  void anAggregatorDoesNotTakeAColumnForItsKey() {
    assertThat(refusal("{type: aggregator, input: twins, group_by: [a], columns: {b: A}}"))
        .contains("\"A\" has many values in a group");
  }

  @Test
  void aFunnelNeitherDropsNorInventsAColumn() {
    assertThat(refusal("{type: funnel, inputs: [single, twins]}"))
        .contains("input \"single\" has no column \"A\"");
    assertThat(refusal("{type: funnel, inputs: [twins, single]}"))
        .contains("input \"single\" has no column \"A\"");
  }

  private String refusal(String stage) {
    Sandbox.Outcome outcome =
        new Sandbox(folder)
            .write("pairs.csv", "x,y\n1,2\n")
            .write(
                "flow.yaml",
                """
                stages:
                  pairs: {type: source, file: pairs.csv}
                  twins: {type: copy, input: pairs, columns: {a: x, A: y}}
                  single: {type: copy, input: pairs, columns: {a: x}}
                  last: %s
                  result: {type: target, input: last, file: result.csv}
                """
                    .formatted(stage))
            .downstage("check", "flow.yaml");
    assertThat(outcome.code()).isEqualTo(2);
    return outcome.err();
  }
}
