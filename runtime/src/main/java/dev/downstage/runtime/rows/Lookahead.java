package dev.downstage.runtime.rows;

import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows of which the first have been read, to see whether they are few. All are still to come. */
public final class Lookahead implements Rows {
  private static final int FEW = 100;

  /** Past this a statement may be too long for its server. */
  private static final int FEW_BYTES = 1 << 18;

  private final Rows rows;
  private final Deque<Batch> read = new ArrayDeque<>();
  private final boolean few;

  public Lookahead(Rows rows) throws SQLException {
    this.rows = rows;
    long size = 0;
    long bytes = 0;
    for (Optional<Batch> batch = rows.next();
        batch.isPresent();
        batch = size > FEW || bytes > FEW_BYTES ? Optional.empty() : rows.next()) {
      read.add(batch.get());
      size += batch.get().size();
      bytes += batch.get().bytes();
    }
    this.few = size <= FEW && bytes <= FEW_BYTES;
  }

  /** All the rows, if one INSERT would load them quicker than a bulk load would. */
  public Optional<List<List<@Nullable Object>>> few() {
    return few
        ? Optional.of(
            read.stream()
                .flatMap(batch -> IntStream.range(0, batch.size()).mapToObj(batch::row))
                .toList())
        : Optional.empty();
  }

  @Override
  public Optional<Batch> next() throws SQLException {
    return !read.isEmpty() ? Optional.of(read.remove()) : few ? Optional.empty() : rows.next();
  }

  @Override
  public void close() throws SQLException {
    rows.close();
  }
}
