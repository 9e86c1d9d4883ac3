package dev.downstage.runtime.rows;

import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rows of one part after another, each opened in its turn. */
public final class Concatenation implements Rows {
  private final Parts parts;
  private @Nullable Rows current;
  private boolean ended;

  @FunctionalInterface
  public interface Parts {
    /** Empty when there are no more. */
    Optional<Rows> openNext() throws SQLException;
  }

  public Concatenation(Parts parts) {
    this.parts = parts;
  }

  @Override
  public Optional<Batch> next() throws SQLException {
    while (!ended) {
      Optional<Batch> batch = current == null ? Optional.empty() : current.next();
      if (batch.isPresent()) {
        return batch;
      }
      close();
      current = parts.openNext().orElse(null);
      ended = current == null;
    }
    return Optional.empty();
  }

  @Override
  public void close() throws SQLException {
    if (current != null) {
      current.close();
    }
    current = null;
  }
}
