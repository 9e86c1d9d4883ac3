package dev.downstage.conformance.fault;

import dev.downstage.conformance.fixture.Flows;
import dev.downstage.conformance.fixture.Sandbox;
import dev.downstage.core.algebra.Graph;
import dev.downstage.runtime.journal.History;
import dev.downstage.runtime.run.Runner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * Something that befalls a run.
 *
 * @param event the line of the journal after which it comes, from 0
 * @param bytes how many more pass to or from a server first
 */
public record Fault(Blow blow, int event, long bytes) {
  public enum Blow {
    KILL,
    /** As if the kill had come just before the line was written. */
    KILL_UNNOTED,
    CUT,
    /** The server does not notice. */
    CUT_SILENTLY,
    /** No new connection can be made until the run has ended. */
    CUT_FOR_LONG
  }

  public boolean kills() {
    return blow == Blow.KILL || blow == Blow.KILL_UNNOTED;
  }

  /** Runs the project's {@code flow.yaml}, and gives whether the fault came before its end. */
  public boolean befall(Sandbox project, List<Wire> wires) throws IOException {
    AtomicInteger events = new AtomicInteger();
    AtomicBoolean struck = new AtomicBoolean();
    Consumer<Runnable> atEvent =
        strike -> {
          Runnable once =
              () -> {
                if (!struck.getAndSet(true)) {
                  strike.run();
                }
              };
          boolean due = events.getAndIncrement() == event;
          if (due && bytes == 0) {
            once.run();
          } else if (due) {
            wires.forEach(wire -> wire.after(bytes, once));
          }
        };
    if (kills()) {
      Victim.run(project, (kind, kill) -> atEvent.accept(kill));
    } else {
      new Runner(
              Flows.compile(project),
              Flows.watching(each -> atEvent.accept(() -> wires.forEach(this::cut))))
          .run();
    }
    boolean came = struck.getAndSet(true);
    wires.forEach(wire -> wire.setDown(false));
    if (came && blow == Blow.KILL_UNNOTED) {
      tearLastLine(new History(project.folder().resolve(".downstage")));
    }
    return came;
  }

  private void cut(Wire wire) {
    wire.setDown(blow == Blow.CUT_FOR_LONG);
    wire.cut(blow != Blow.CUT);
  }

  private static void tearLastLine(History history) throws IOException {
    Path file = history.of(Graph.reversed(history.names()).get(0)).resolve("journal.jsonl");
    String text = Files.readString(file);
    Files.writeString(file, text.substring(0, text.length() - 5));
  }
}
