package dev.downstage.planner;

import dev.downstage.core.diagnostic.Names;
import java.util.Locale;

/** An estimate of what moves between sites. */
public record Traffic(long rows, long bytes) {
  static final Traffic NONE = new Traffic(0, 0);

  /** Estimates of cross joins can be absurd, and must not wrap around. */
  Traffic plus(Traffic other) {
    return new Traffic((long) ((double) rows + other.rows), (long) ((double) bytes + other.bytes));
  }

  @Override
  public String toString() {
    return Names.count(rows, "row")
        + ", "
        + (bytes < 1_000_000
            ? String.format(Locale.ROOT, "%.0f kB", Math.ceil(bytes / 1e3))
            : String.format(Locale.ROOT, "%,.0f MB", bytes / 1e6));
  }
}
