package dev.downstage.cli;

import dev.downstage.runtime.project.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    description = "Checks names, types, connections and permissions. It changes nothing.")
final class CheckCommand extends FlowCommand {
  @Parameters(
      paramLabel = "FLOW",
      description = "Flow files or folders; by default, the whole project.")
  private List<String> flows = new ArrayList<>();

  @Option(
      names = "--offline",
      description = "Connect to nothing: use the columns that sources declare.")
  private boolean offline;

  @Override
  public Integer call() {
    return compileEach(
        flows(flows),
        offline ? Set.of(Request.Option.OFFLINE) : Set.of(),
        false,
        (path, compiled) -> {
          terminal()
              .out()
              .print(compiled.plan().refused().isEmpty() ? terminal().show(path) + ": ok\n" : "");
          return ExitCode.DONE;
        });
  }
}
