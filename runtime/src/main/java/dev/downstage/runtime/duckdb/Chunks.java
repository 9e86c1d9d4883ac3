package dev.downstage.runtime.duckdb;

import dev.downstage.core.type.Type;
import dev.downstage.runtime.rows.Batch;
import dev.downstage.runtime.rows.Counts;
import dev.downstage.sql.duckdb.Carriers;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBWritableVector;

/** Moves batches into DuckDB's vectors and out of them, and leaves packed values packed. */
final class Chunks {
  private Chunks() {}

  /** One column of a chunk that is being read. */
  record Reader(DuckDBReadableVector vector, VectorMemory memory, Type type, Type.Kind kind) {
    Reader(DuckDBReadableVector vector, Type type) {
      this(vector, new VectorMemory(vector, type), type, type.kind());
    }

    void read(int row, Batch batch, int column) {
      if (vector.isNull(row)) {
        return;
      }
      if (kind == Type.Kind.TEXT && memory.textLength(row) <= VectorMemory.SHORT_TEXT) {
        int length = memory.textLength(row);
        int start = batch.reserveText(column, length);
        memory.copyShortText(row, batch.text(), start, length);
      } else if (hasCount(row)) {
        batch.setCount(column, memory.count(row));
      } else {
        batch.set(column, Vectors.read(vector, row, type));
      }
    }

    private boolean hasCount(int row) {
      return switch (kind) {
        case BOOLEAN, INTEGER, FLOAT, DOUBLE, TIME -> true;
        case DECIMAL -> memory.hasCount(row);
        case DATE, TIMESTAMP, TIMESTAMPTZ ->
            memory.count(row) != Long.MAX_VALUE && memory.count(row) != -Long.MAX_VALUE;
        case UNDECLARED_DECIMAL, TEXT, BINARY, NULL -> false;
      };
    }
  }

  static void write(Batch batch, int column, DuckDBWritableVector vector, Type type) {
    if (!Counts.areAlike(batch.type(column), type)
        || (Carriers.of(type).equals(Type.STRING) && !type.is(Type.Kind.TEXT))) {
      Vectors.write(vector, batch.size(), row -> batch.get(column, row), type);
    } else if (type.is(Type.Kind.TEXT)) {
      writeTexts(batch, column, vector, new VectorMemory(vector, type));
    } else {
      VectorMemory memory = new VectorMemory(vector, type);
      for (int row = 0; row < batch.size(); row++) {
        if (batch.isPacked(column, row)) {
          memory.setCount(row, batch.count(column, row));
        } else {
          Vectors.write(vector, row, batch.get(column, row));
        }
      }
    }
  }

  private static void writeTexts(
      Batch batch, int column, DuckDBWritableVector vector, VectorMemory memory) {
    int done = 0;
    while (done < batch.size()
        && batch.isPacked(column, done)
        && batch.length(column, done) <= VectorMemory.SHORT_TEXT) {
      memory.setShortText(
          done, batch.text(), batch.start(column, done), batch.length(column, done));
      done++;
    }
    byte[][] rest = new byte[batch.size() - done][];
    for (int row = done; row < batch.size(); row++) {
      if (batch.isPacked(column, row)) {
        int start = batch.start(column, row);
        rest[row - done] =
            Arrays.copyOfRange(batch.text(), start, start + batch.length(column, row));
      } else if (batch.get(column, row) instanceof String text) {
        rest[row - done] = text.getBytes(StandardCharsets.UTF_8);
      }
    }
    if (rest.length > 0) {
      vector.setStringUtf8Batch(done, rest);
    }
  }
}
