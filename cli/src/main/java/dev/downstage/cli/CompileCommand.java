package dev.downstage.cli;

import dev.downstage.core.diagnostic.InvalidInputException;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.runtime.project.Compiled;
import dev.downstage.runtime.run.FlowJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "compile",
    description = "Prints where each stage runs, and the SQL. It runs nothing.")
final class CompileCommand extends FlowCommand {
  @Parameters(
      paramLabel = "FLOW",
      description = "Flow files or folders; by default, the whole project.")
  private List<String> flows = new ArrayList<>();

  @Option(
      names = "--offline",
      description = "Connect to nothing: use the columns that sources declare.")
  private boolean offline;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Save each flow's SQL there, instead of printing it.")
  private @Nullable Path out;

  @Option(names = "--json", description = "Print one JSON object for each flow, a line each.")
  private boolean json;

  private final Set<String> saved = new HashSet<>();

  @Override
  public Integer call() {
    return compileEach(
        flows(flows),
        offline,
        json,
        (path, compiled) -> {
          String sql =
              out == null
                  ? compiled.script()
                  : "The SQL is in "
                      + terminal().show(save(compiled, terminal().resolve(out)))
                      + ".\n";
          terminal()
              .out()
              .println(
                  json
                      ? FlowJson.write(compiled, Optional.empty())
                      : compiled.log().placement() + "\n" + sql);
          return ExitCode.DONE;
        });
  }

  private Path save(Compiled compiled, Path folder) {
    Path file = folder.resolve(compiled.flow() + ".sql");
    if (!saved.add(compiled.flow())) {
      throw new InvalidInputException(
          "two flows are named "
              + Names.cite(compiled.flow())
              + ", so both would be saved as "
              + file);
    }
    try {
      Files.createDirectories(folder);
      return Files.writeString(file, compiled.script());
    } catch (IOException failure) {
      throw new InvalidInputException(file + " cannot be written: " + failure);
    }
  }
}
