package dev.downstage.conformance.fault;

import dev.downstage.conformance.fixture.Flows;
import dev.downstage.conformance.fixture.Sandbox;
import dev.downstage.runtime.run.Progress;
import dev.downstage.runtime.run.Runner;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/**
 * A run of a project's {@code flow.yaml} in a process of its own, which stops after each line of
 * its journal.
 */
public final class Victim {
  private Victim() {}

  /** Prints the kind of each event, and waits for a line before it goes on. */
  public static void main(String[] arguments) {
    BufferedReader orders =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    Progress stopping =
        Flows.watching(
            event -> {
              synchronized (orders) {
                System.out.println(event.getClass().getSimpleName());
                try {
                  orders.readLine();
                } catch (IOException failure) {
                  throw new UncheckedIOException(failure);
                }
              }
            });
    new Runner(Flows.compile(new Sandbox(Path.of("").toAbsolutePath(), System.getenv())), stopping)
        .run();
  }

  /**
   * Runs it, and gives whether it was killed.
   *
   * @param atEvent is given the kind of each event, and what sends SIGKILL and waits for the end
   */
  public static boolean run(Sandbox project, BiConsumer<String, Runnable> atEvent)
      throws IOException {
    Process process = project.spawn(Victim.class);
    AtomicBoolean killed = new AtomicBoolean();
    Runnable kill =
        () -> {
          killed.set(true);
          process.toHandle().destroyForcibly();
          process.onExit().join();
        };
    try (BufferedReader events = process.inputReader(StandardCharsets.UTF_8)) {
      for (String kind = events.readLine();
          kind != null && !killed.get();
          kind = events.readLine()) {
        if (!kind.matches("\\w+")) {
          process.getOutputStream().close();
          throw new AssertionError(kind + "\n" + events.lines().collect(Collectors.joining("\n")));
        }
        atEvent.accept(kind, kill);
        process.getOutputStream().write('\n');
        process.getOutputStream().flush();
      }
    } catch (IOException broken) {
      if (!killed.get()) {
        throw broken;
      }
    }
    process.onExit().join();
    return killed.get();
  }
}
