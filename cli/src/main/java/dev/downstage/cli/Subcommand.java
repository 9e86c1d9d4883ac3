package dev.downstage.cli;

import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParentCommand;

/** What every command is given. */
abstract class Subcommand implements Callable<Integer> {
  @ParentCommand private @Nullable Main main;

  Main main() {
    return Objects.requireNonNull(main);
  }

  Terminal terminal() {
    return main().terminal;
  }
}
