package dev.downstage.runtime.duckdb;

import dev.downstage.runtime.connector.Busy;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;

/** Keeps the runs of one process apart, as DuckDB's lock on a file does those of several. */
final class OpenFiles {
  private static final Map<String, Semaphore> PLACES = new ConcurrentHashMap<>();

  private OpenFiles() {}

  /** Gives what frees the file again. */
  static Runnable occupy(String file, boolean writable) throws Busy {
    Semaphore places = PLACES.computeIfAbsent(file, unused -> new Semaphore(Integer.MAX_VALUE));
    int wanted = writable ? Integer.MAX_VALUE : 1;
    if (!places.tryAcquire(wanted)) {
      throw new Busy(file + " is in use by another run");
    }
    AtomicBoolean held = new AtomicBoolean(true);
    return () -> places.release(held.getAndSet(false) ? wanted : 0);
  }
}
