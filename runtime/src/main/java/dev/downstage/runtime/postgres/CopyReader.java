package dev.downstage.runtime.postgres;

import dev.downstage.core.type.Type;
import dev.downstage.runtime.rows.Batch;
import dev.downstage.runtime.rows.Rows;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.postgresql.copy.CopyOut;
import org.postgresql.util.ByteConverter;

/** The rows of a binary COPY, which the server sends as one message for each. */
record CopyReader(CopyOut copy, List<Type> types, Decoder decoder) implements Rows {
  /** Rows that are not decoded have one value, which is all their bytes. */
  static final List<Type> RAW = List.of(Type.BINARY);

  private static final byte[] HEADER = BinaryFormat.header();

  /** The sign of NaN has these bits, as do those of the infinities. */
  private static final int SPECIAL = 0xC000;

  @FunctionalInterface
  interface Decoder {
    void add(byte[] message, int offset, Batch batch) throws SQLException;
  }

  /**
   * Keeps rows {@link #RAW}, and fails on those that decoding would fail on.
   *
   * @param decimals by column, whether it is a number that must be finite
   */
  static Decoder raw(BitSet decimals) {
    int columns = decimals.length();
    return (message, offset, batch) -> {
      int at = offset + Short.BYTES;
      for (int column = 0; column < columns; column++) {
        int length = ByteConverter.int4(message, at);
        at += Integer.BYTES;
        if (length > 0
            && decimals.get(column)
            && (ByteConverter.int2(message, at + BinaryFormat.SIGN_OFFSET) & SPECIAL) == SPECIAL) {
          RowDecoder.decimal(message, at, length, Type.UNDECLARED_DECIMAL, column);
        }
        at += Math.max(0, length);
      }
      batch.set(0, offset == 0 ? message : Arrays.copyOfRange(message, offset, message.length));
      batch.endRow();
    };
  }

  @Override
  public Optional<Batch> next() throws SQLException {
    Batch batch = new Batch(types);
    for (boolean more = copy.isActive(); more && !batch.isFull(); ) {
      byte[] message = copy.readFromCopy();
      more = message != null;
      // No row has as many columns as the header's first letter would spell, and the trailer has
      // -1.
      int offset = message != null && message[0] == HEADER[0] ? HEADER.length : 0;
      if (message != null && message[offset] >= 0) {
        decoder.add(message, offset, batch);
      }
    }
    return batch.unlessEmpty();
  }

  /** Rows are abandoned only by a run that has failed, which closes the connection. */
  @Override
  public void close() {}
}
