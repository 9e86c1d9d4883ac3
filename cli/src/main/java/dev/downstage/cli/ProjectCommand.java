package dev.downstage.cli;

import dev.downstage.runtime.journal.History;
import dev.downstage.runtime.journal.Recovery;
import dev.downstage.runtime.project.Project;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that works in a project. */
abstract class ProjectCommand extends Subcommand {
  /** How long mending waits for a lock. What it cannot do in that time is left for the next try. */
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  @Option(
      names = "--project",
      paramLabel = "DIR",
      description = "The folder of downstage.yaml. By default, the nearest one above.")
  private @Nullable Path project;

  boolean namesProject() {
    return project != null;
  }

  Project projectAround(Path folder) {
    Terminal terminal = terminal();
    return project == null
        ? Project.around(folder, terminal.folder(), terminal.environment())
        : Project.at(terminal.resolve(project), terminal.folder(), terminal.environment());
  }

  /**
   * Mends what killed runs have left.
   *
   * @param removes whether their work objects are removed too
   */
  Recovery.Outcome recover(Project home, boolean removes) {
    return Recovery.ofOrphans(
        new History(home.journal()),
        home::connections,
        PATIENCE,
        removes,
        terminal().err()::println);
  }
}
