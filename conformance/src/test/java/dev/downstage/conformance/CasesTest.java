package dev.downstage.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.downstage.conformance.cases.Case;
import dev.downstage.conformance.cases.CaseFile;
import dev.downstage.conformance.cases.Installation;
import dev.downstage.conformance.cases.OnDatabases;
import dev.downstage.conformance.cases.OnInterpreter;
import dev.downstage.runtime.project.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs every case file. {@code -Dcases=text} picks those whose file or name holds the text. */
class CasesTest {
  private static final Path FOLDER = Path.of("cases");

  @TestFactory
  List<DynamicNode> cases(@TempDir Path scratch) throws IOException {
    String wanted = System.getProperty("cases", "");
    List<DynamicNode> nodes = new ArrayList<>();
    for (Path file : Project.flowsIn(FOLDER, Integer.MAX_VALUE)) {
      for (Case each : CaseFile.read(file)) {
        String name = FOLDER.relativize(file) + ": " + each.name();
        if (name.contains(wanted)) {
          nodes.add(dynamicContainer(name, runs(each, scratch)));
        }
      }
    }
    assertThat(nodes).isNotEmpty();
    return nodes;
  }

  private static Stream<DynamicNode> runs(Case each, Path scratch) throws IOException {
    Installation installation = new Installation(each, Files.createTempDirectory(scratch, "case"));
    List<OnDatabases> runs =
        Boolean.getBoolean("cases.everywhere") ? OnDatabases.all(each) : OnDatabases.usual(each);
    return Stream.concat(
        Stream.of(dynamicTest("interpreter", new OnInterpreter(each)::verify)),
        runs.stream().map(run -> dynamicTest(run.title(), () -> run.verify(installation))));
  }
}
