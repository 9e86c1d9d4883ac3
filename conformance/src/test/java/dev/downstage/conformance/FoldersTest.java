package dev.downstage.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.downstage.conformance.fault.Victim;
import dev.downstage.conformance.fixture.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Targets that are partitioned folders. */
class FoldersTest {
  private static final String ROWS =
      "shop,id,year\nNULL,5,2024\na/b =é,4,2024\n,3,2023\n\"\",2,2023\n..,1,\nNULL,0,2024\n";

  @TempDir Path folder;

  private Sandbox flow(String rows, String target) {
    return new Sandbox(folder)
        .write("downstage.yaml", "description: folders")
        .write("in.csv", rows)
        .write(
            "flow.yaml",
            "stages:\n"
                + "  in: {type: source, file: in.csv}\n"
                + "  out: {type: target, input: in, partition_by: [year, shop], "
                + target
                + "}");
  }

  private List<String> read(String source) {
    Sandbox project =
        new Sandbox(folder)
            .write(
                "back.yaml",
                "stages:\n  in: {type: source, "
                    + source
                    + "}\n"
                    + "  same: {type: copy, input: in, columns: [shop, id, year]}\n"
                    + "  out: {type: target, input: same, file: back.csv}");
    project.downstage("run", "back.yaml").ok();
    return project.read("back.csv").lines().toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "file: sales",
        "file: sales.parquet",
        "file: sales.jsonl.gz",
        "file: sales, widths: {id: 3}"
      })
  void aFolderIsWrittenAddedToAndReplaced(String place) {
    flow(ROWS, place).downstage("run", "flow.yaml").ok();
    assertThat(read(place))
        .containsExactlyInAnyOrderElementsOf(ROWS.lines().toList())
        .containsSequence("NULL,5,2024", "NULL,0,2024");
    assertThat(
            flow("shop,id,year\nNULL,9,2024\n", place + ", action: append")
                .downstage("run", "flow.yaml")
                .ok()
                .out())
        .contains("1 row written");
    assertThat(read(place)).hasSize(8).containsSequence("NULL,0,2024", "NULL,9,2024");
    flow("shop,id,year\nx,7,2025\n", place).downstage("run", "flow.yaml").ok();
    assertThat(read(place)).containsExactly("shop,id,year", "x,7,2025");
    assertThat(folder.toFile().list()).noneMatch(name -> name.startsWith(".downstage_"));
  }

  @Test
  void aFolderThatHoldsAnythingElseIsNotReplaced() {
    Sandbox project = flow(ROWS, "file: sales").write("sales/year=2024/notes.txt", "mine");
    assertThat(project.downstage("run", "flow.yaml").err()).contains("holds year=2024/notes.txt");
    assertThat(flow(ROWS, "file: .").downstage("run", "flow.yaml").err())
        .contains("write to a folder of the target's own");
  }

  @Test
  void aRunThatIsKilledBetweenItsTwoRenamesIsFinished() throws IOException {
    flow(ROWS, "file: sales").downstage("run", "flow.yaml").ok();
    Sandbox project = flow("shop,id,year\nx,7,2025\n", "file: sales");
    assertThat(
            Victim.run(
                project,
                (kind, kill) -> {
                  if (kind.equals("Publishing")) {
                    kill.run();
                  }
                }))
        .isTrue();
    String aside =
        Stream.of(folder.toFile().list())
            .filter(name -> name.endsWith(".tmp"))
            .findFirst()
            .orElseThrow();
    Files.move(folder.resolve("sales"), folder.resolve(aside + ".old"));
    project.downstage("clean").ok();
    assertThat(read("file: sales")).containsExactly("shop,id,year", "x,7,2025");
    assertThat(folder.toFile().list()).noneMatch(name -> name.startsWith(".downstage_"));
  }
}
