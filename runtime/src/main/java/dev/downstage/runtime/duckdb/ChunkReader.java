package dev.downstage.runtime.duckdb;

import dev.downstage.core.type.Type;
import dev.downstage.runtime.rows.Batch;
import dev.downstage.runtime.rows.Rows;
import java.lang.reflect.Method;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBPreparedStatement;

/** Streams a query's result out of DuckDB, a vector at a time. */
final class ChunkReader implements Rows {
  private final DuckDBPreparedStatement statement;
  private final DuckDBChunkedResult result;
  private final List<Type> types;
  private final Chunks.Reader[] vectors;
  private int row;
  private int rows;
  private boolean ended;

  ChunkReader(DuckDBPreparedStatement statement, List<Type> types) throws SQLException {
    this.statement = statement;
    this.result = statement.query();
    this.types = types;
    this.vectors = new Chunks.Reader[types.size()];
  }

  @Override
  public Optional<Batch> next() throws SQLException {
    Batch batch = new Batch(types);
    while (!batch.isFull() && (row < rows || nextChunk())) {
      for (int column = 0; column < vectors.length; column++) {
        vectors[column].read(row, batch, column);
      }
      batch.endRow();
      row++;
    }
    return batch.unlessEmpty();
  }

  private boolean nextChunk() throws SQLException {
    ended = ended || !result.nextChunk();
    if (ended) {
      raiseError();

      return false;
    }
    DuckDBDataChunkReader chunk = result.chunk();
    Arrays.setAll(vectors, column -> new Chunks.Reader(chunk.vector(column), types.get(column)));
    row = 0;
    rows = (int) chunk.rowCount();
    return rows > 0 || nextChunk();
  }

  /**
   * A query that fails after its first rows just stops giving chunks, and the driver's own test for
   * that is not public. Without this, half a result would pass for a whole one.
   */
  private void raiseError() throws SQLException {
    try {
      Method check = DuckDBChunkedResult.class.getDeclaredMethod("checkError");
      check.setAccessible(true);
      check.invoke(result);
    } catch (ReflectiveOperationException failure) {
      throw failure.getCause() instanceof SQLException raised
          ? raised
          : new SQLException("cannot tell whether the query ended well", failure);
    }
  }

  @Override
  public void close() throws SQLException {
    result.close();
    statement.close();
  }
}
