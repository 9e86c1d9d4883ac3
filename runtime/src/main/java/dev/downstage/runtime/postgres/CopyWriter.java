package dev.downstage.runtime.postgres;

import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.runtime.rows.Batch;
import dev.downstage.runtime.rows.Rows;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.postgresql.copy.CopyIn;
import org.postgresql.util.ByteConverter;

/** Encodes a binary COPY. */
final class CopyWriter {
  private static final int BUFFER = 1 << 16;

  /** Room for a length and any value but a text, a binary or a long decimal. */
  private static final int SMALL_VALUE = 32;

  private final CopyIn copy;
  private final List<StoredColumn> columns;
  private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER);

  CopyWriter(CopyIn copy, List<StoredColumn> columns) {
    this.copy = copy;
    this.columns = columns;
  }

  /** If this fails the COPY is never ended, so the server keeps none of it. */
  long write(Rows rows) throws SQLException {
    return write(
        rows,
        (batch, row) -> {
          room().putShort((short) columns.size());
          for (int column = 0; column < columns.size(); column++) {
            write(batch.get(column, row), columns.get(column));
          }
        });
  }

  /** As {@link #write}, of {@link RawRows}. */
  long pass(Rows rows) throws SQLException {
    return write(rows, (batch, row) -> put((byte[]) Objects.requireNonNull(batch.get(0, row))));
  }

  @FunctionalInterface
  private interface Encoder {
    void write(Batch batch, int row) throws SQLException;
  }

  private long write(Rows rows, Encoder encoder) throws SQLException {
    buffer.put(BinaryValues.header());
    for (Optional<Batch> next = rows.next(); next.isPresent(); next = rows.next()) {
      for (int row = 0; row < next.get().size(); row++) {
        encoder.write(next.get(), row);
      }
    }
    room().putShort((short) -1);
    flush();
    return copy.endCopy();
  }

  private void write(@Nullable Object value, StoredColumn column) throws SQLException {
    if (value == null) {
      room().putInt(-1);
    } else if (value instanceof String text) {

      write(text.getBytes(StandardCharsets.UTF_8));
    } else if (value instanceof BigDecimal decimal && !BinaryValues.isShort(decimal)) {
      write(ByteConverter.numeric(decimal));
    } else if (value instanceof byte[] bytes) {
      write(bytes);
    } else {
      BinaryValues.writeShort(room(), value, column.type());
    }
  }

  private void write(byte[] bytes) throws SQLException {
    room().putInt(bytes.length);
    put(bytes);
  }

  private void put(byte[] bytes) throws SQLException {
    if (bytes.length > buffer.remaining()) {
      flush();
    }
    if (bytes.length <= buffer.remaining()) {
      buffer.put(bytes);
    } else {
      copy.writeToCopy(bytes, 0, bytes.length);
    }
  }

  private ByteBuffer room() throws SQLException {
    if (buffer.remaining() < SMALL_VALUE) {
      flush();
    }
    return buffer;
  }

  private void flush() throws SQLException {
    copy.writeToCopy(buffer.array(), 0, buffer.position());
    buffer.clear();
  }
}
