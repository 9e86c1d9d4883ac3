package dev.downstage.runtime.rows;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Reads rows on threads of their own, a few batches ahead, so that both ends work at once. */
public final class Prefetch implements Rows {
  private static final int AHEAD = 4;

  /** Milliseconds between looks at whether the run has been stopped. */
  private static final int PATIENCE = 100;

  private final BlockingQueue<Optional<Batch>> queue = new ArrayBlockingQueue<>(AHEAD);
  private final AtomicLong count;
  private final List<Thread> readers;
  private final AtomicReference<@Nullable SQLException> failure = new AtomicReference<>();
  private volatile boolean abandoned;
  private int unended;

  @FunctionalInterface
  public interface Opener {
    Rows open() throws SQLException;
  }

  /**
   * @param parts are read side by side, and their rows come in no order
   * @param count rises as rows are read
   */
  public Prefetch(List<Opener> parts, AtomicLong count) {
    this.count = count;
    this.unended = parts.size();
    this.readers =
        parts.stream().map(part -> new Thread(() -> read(part), "downstage-reader")).toList();
    for (Thread reader : readers) {
      reader.setDaemon(true);
      reader.start();
    }
  }

  private void read(Opener opener) {
    try (Rows rows = opener.open()) {
      for (Optional<Batch> batch = rows.next();
          batch.isPresent() && !abandoned;
          batch = rows.next()) {
        count.addAndGet(batch.get().size());
        offer(batch);
      }
    } catch (SQLException problem) {
      failure.compareAndSet(null, problem);
    } catch (RuntimeException | Error fault) {
      // Whatever happened, the other end must not take this for the end of the rows.
      failure.compareAndSet(null, new SQLException(fault.toString(), fault));
    } finally {
      offer(Optional.empty());
    }
  }

  private void offer(Optional<Batch> batch) {
    try {
      boolean taken = false;
      while (!taken && !abandoned) {
        taken = queue.offer(batch, PATIENCE, TimeUnit.MILLISECONDS);
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public synchronized Optional<Batch> next() throws SQLException {
    while (unended > 0 && failure.get() == null) {
      Optional<Batch> batch = take();
      if (batch.isPresent()) {
        return batch;
      }
      unended--;
    }
    SQLException problem = failure.get();
    if (problem != null) {
      throw problem;
    }
    return Optional.empty();
  }

  private Optional<Batch> take() throws SQLException {
    try {
      while (!abandoned) {
        Optional<Batch> batch = queue.poll(PATIENCE, TimeUnit.MILLISECONDS);
        if (batch != null) {
          return batch;
        }
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
    throw new SQLException("the transfer was stopped");
  }

  /** What went wrong at the reading end, which the other end may have reported in its own words. */
  public Optional<SQLException> failure() {
    return Optional.ofNullable(failure.get());
  }

  /**
   * Reads what the other end did not want, so that the connection is free and the count is whole.
   */
  public void drain() throws SQLException {
    Optional<Batch> batch;
    do {
      batch = next();
    } while (batch.isPresent());
  }

  /** Stops both ends. A reader that is waiting on its database ends when its query is cancelled. */
  @Override
  public void close() {
    abandoned = true;
  }

  /** Waits a little for the readers to let go of their connections. */
  public void awaitEnd() {
    try {
      for (Thread reader : readers) {
        reader.join(5000);
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
