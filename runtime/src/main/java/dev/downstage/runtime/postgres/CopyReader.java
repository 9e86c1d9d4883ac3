package dev.downstage.runtime.postgres;

import dev.downstage.core.type.Type;
import dev.downstage.runtime.rows.Batch;
import dev.downstage.runtime.rows.Rows;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.postgresql.copy.CopyOut;

/** Decodes a binary COPY, which the server sends as one message for each row. */
final class CopyReader implements Rows {
  private final CopyOut copy;
  private final Type[] types;
  private final Ending ending;
  private boolean started;

  @FunctionalInterface
  interface Ending {
    void run() throws SQLException;
  }

  CopyReader(CopyOut copy, List<Type> types, Ending ending) {
    this.ending = ending;
    this.copy = copy;
    this.types = types.toArray(Type[]::new);
  }

  @Override
  public Optional<Batch> next() throws SQLException {
    Batch batch = new Batch(types.length);
    while (!batch.isFull() && copy.isActive()) {
      byte[] message = copy.readFromCopy();
      if (message != null) {
        decode(ByteBuffer.wrap(message), batch);
      }
    }
    return batch.size() == 0 ? Optional.empty() : Optional.of(batch);
  }

  private void decode(ByteBuffer row, Batch batch) throws SQLException {
    if (!started) {
      row.position(BinaryValues.header().length);
      started = true;
    }
    if (row.getShort() < 0) {
      return;
    }
    for (int column = 0; column < types.length; column++) {
      int length = row.getInt();
      batch.set(column, length < 0 ? null : BinaryValues.read(row, length, types[column]));
    }
    batch.endRow();
  }

  /** Rows are abandoned only by a run that has failed, which closes the connection. */
  @Override
  public void close() throws SQLException {
    if (!copy.isActive()) {
      ending.run();
    }
  }
}
