package dev.downstage.runtime.postgres;

import dev.downstage.core.type.Type;
import dev.downstage.runtime.rows.Batch;
import dev.downstage.runtime.rows.Rows;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import org.postgresql.copy.CopyOut;

/**
 * The rows of a binary COPY as they are sent, each as one value of bytes.
 *
 * @param decimals by column, whether it is a number that must be finite
 */
record RawRows(CopyOut copy, BitSet decimals, CopyReader.Ending ending) implements Rows {
  private static final byte[] HEADER = BinaryValues.header();

  /** The sign of NaN has these bits, as do those of the infinities. */
  private static final int SPECIAL = 0xC000;

  private static final int SIGN_OFFSET = 4;

  @Override
  public Optional<Batch> next() throws SQLException {
    Batch batch = new Batch(1);
    while (!batch.isFull() && copy.isActive()) {
      byte[] message = copy.readFromCopy();
      // No row has as many columns as the header's first letters would spell.
      byte[] row =
          message != null && message[0] == HEADER[0]
              ? Arrays.copyOfRange(message, HEADER.length, message.length)
              : message;
      if (row != null && row[0] >= 0) {
        requireFinite(ByteBuffer.wrap(row));
        batch.set(0, row);
        batch.endRow();
      }
    }
    return batch.size() == 0 ? Optional.empty() : Optional.of(batch);
  }

  /** So that the run fails just as it would if the values were decoded. */
  private void requireFinite(ByteBuffer row) throws SQLException {
    int at = Short.BYTES;
    for (int column = 0; column < decimals.length(); column++) {
      int length = row.getInt(at);
      at += Integer.BYTES;
      if (length > 0
          && decimals.get(column)
          && (row.getShort(at + SIGN_OFFSET) & SPECIAL) == SPECIAL) {
        BinaryValues.read(row.position(at), length, Type.UNDECLARED_DECIMAL);
      }
      at += Math.max(0, length);
    }
  }

  @Override
  public void close() throws SQLException {
    if (!copy.isActive()) {
      ending.run();
    }
  }
}
