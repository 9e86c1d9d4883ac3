package dev.downstage.runtime.rows;

import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Reads rows on a thread of their own, a few batches ahead, so that both ends work at once. */
public final class Prefetch implements Rows {
  private static final int AHEAD = 4;

  /** Milliseconds between looks at whether the run has been stopped. */
  private static final int PATIENCE = 100;

  private final BlockingQueue<Optional<Batch>> queue = new ArrayBlockingQueue<>(AHEAD);
  private final AtomicLong count;
  private final Thread reader;
  private volatile boolean abandoned;
  private volatile @Nullable SQLException failure;
  private boolean ended;

  @FunctionalInterface
  public interface Opener {
    Rows open() throws SQLException;
  }

  /**
   * @param count rises as rows are read
   */
  public Prefetch(Opener opener, AtomicLong count) {
    this.count = count;
    this.reader = new Thread(() -> read(opener), "downstage-reader");
    reader.setDaemon(true);
    reader.start();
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
      failure = problem;
    } catch (RuntimeException | Error fault) {
      // Whatever happened, the other end must not take this for the end of the rows.
      failure = new SQLException(fault.toString(), fault);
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
    Optional<Batch> batch = ended ? Optional.empty() : take();
    ended = batch.isEmpty();
    SQLException problem = failure;
    if (ended && problem != null) {
      throw problem;
    }
    return batch;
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
    return Optional.ofNullable(failure);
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

  /** Waits a little for the reader to let go of its connection. */
  public void awaitEnd() {
    try {
      reader.join(5000);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
