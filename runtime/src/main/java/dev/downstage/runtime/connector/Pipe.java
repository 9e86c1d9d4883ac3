package dev.downstage.runtime.connector;

import dev.downstage.runtime.rows.Prefetch;
import dev.downstage.runtime.rows.Rows;
import java.sql.SQLException;
import java.util.List;

/**
 * A way from one database's query to another's table on which no value is decoded.
 *
 * @param sources give batches that only the sink can make sense of
 */
public record Pipe(List<Prefetch.Opener> sources, Sink sink) {
  @FunctionalInterface
  public interface Sink {
    long load(Rows rows) throws SQLException;
  }
}
