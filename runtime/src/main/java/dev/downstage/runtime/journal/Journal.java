package dev.downstage.runtime.journal;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** One run's record, open for writing. Whoever has it open has its lock, so there is only one. */
public final class Journal implements AutoCloseable {
  static final String EVENTS = "journal.jsonl";
  public static final String LOG = "run.log";
  public static final String COMPILE_LOG = "compile.log";

  /**
   * Where it is kept.
   *
   * @param marker is there for as long as the run may have left something to do
   */
  record Place(Path folder, Path marker, Locks.Held lock) {}

  private final Optional<Place> place;
  private final List<Event> events;
  private Consumer<Event> listener = event -> {};

  Journal(Optional<Place> place, List<Event> events) {
    this.place = place;
    this.events = new ArrayList<>(events);
  }

  /** For work that writes no target, and so is no part of the history. */
  public static Journal inMemory(String run) {
    return new Journal(Optional.empty(), List.of(new Event.Began(Event.FORMAT, run, "", "")));
  }

  public synchronized void listen(Consumer<Event> each) {
    listener = each;
  }

  public synchronized Story story() {
    return new Story(List.copyOf(events));
  }

  /** What recovery depends on is on the disk before this returns. */
  public void add(Event event) {
    boolean vital =
        event instanceof Event.Made
            || event instanceof Event.Committing
            || event instanceof Event.Publishing
            || event instanceof Event.Settled;
    Consumer<Event> told;
    synchronized (this) {
      events.add(event);
      write(
          EVENTS,
          EventLines.write(event) + "\n",
          StandardOpenOption.APPEND,
          vital ? StandardOpenOption.DSYNC : StandardOpenOption.WRITE);
      told = listener;
    }
    told.accept(event);
  }

  public void log(String line) {
    write(
        LOG,
        Instant.now().truncatedTo(ChronoUnit.MILLIS) + " " + line + "\n",
        StandardOpenOption.APPEND,
        StandardOpenOption.WRITE);
  }

  /** Keeps a file in the run's folder, and gives its path. */
  public Optional<Path> keep(String name, String text) {
    write(name, text, StandardOpenOption.TRUNCATE_EXISTING, StandardOpenOption.WRITE);
    return place.map(each -> each.folder().resolve(name));
  }

  synchronized void write(String name, String text, OpenOption how, OpenOption surely) {
    if (place.isPresent()) {
      Path file = place.get().folder().resolve(name);
      try {
        Files.write(
            file, text.getBytes(StandardCharsets.UTF_8), StandardOpenOption.CREATE, how, surely);
      } catch (IOException failure) {
        throw new JournalException(file, failure);
      }
    }
  }

  @Override
  public void close() {
    if (place.isPresent()) {
      if (story().isClosed()) {
        place.get().marker().toFile().delete();
      }
      place.get().lock().close();
    }
  }
}
