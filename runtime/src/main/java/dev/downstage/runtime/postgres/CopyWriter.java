package dev.downstage.runtime.postgres;

import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.scalar.TimeOperations;
import dev.downstage.core.type.Type;
import dev.downstage.runtime.rows.Batch;
import dev.downstage.runtime.rows.Counts;
import dev.downstage.runtime.rows.Rows;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.postgresql.copy.CopyIn;
import org.postgresql.util.ByteConverter;

/** Encodes a binary COPY. If it fails the COPY is never ended, so the server keeps none of it. */
final class CopyWriter {
  private static final int BUFFER = 1 << 17;

  /** Room for a length and any count. */
  private static final int SMALL_VALUE = 32;

  private final CopyIn copy;
  private final Type[] types;
  private final byte[] buffer = new byte[BUFFER];
  private int used;

  CopyWriter(CopyIn copy, List<StoredColumn> columns) {
    this.copy = copy;
    this.types = columns.stream().map(StoredColumn::type).toArray(Type[]::new);
  }

  /**
   * @param raw whether the rows are {@link CopyReader#RAW}
   */
  long write(Rows rows, boolean raw) throws SQLException {
    put(BinaryFormat.header());
    for (Optional<Batch> next = rows.next(); next.isPresent(); next = rows.next()) {
      Batch batch = next.get();
      for (int row = 0; row < batch.size(); row++) {
        if (raw) {
          put((byte[]) Objects.requireNonNull(batch.get(0, row)));
        } else {
          writeRow(batch, row);
        }
      }
    }
    makeRoom();
    putShort(-1);
    flush();
    return copy.endCopy();
  }

  private void writeRow(Batch batch, int row) throws SQLException {
    makeRoom();
    putShort(types.length);
    for (int column = 0; column < types.length; column++) {
      makeRoom();
      Type given = batch.type(column);
      if (!batch.isPacked(column, row)) {
        writeObject(batch.get(column, row), types[column]);
      } else if (given instanceof Type.Decimal decimal) {
        writeDecimal(batch.count(column, row), decimal.scale());
      } else if (batch.isText(column)) {
        putInt(batch.length(column, row));
        put(batch.text(), batch.start(column, row), batch.length(column, row));
      } else {
        writeCount(batch.count(column, row), types[column]);
      }
    }
  }

  private void writeCount(long count, Type type) {
    if (type instanceof Type.Int whole) {
      writeWhole(count, Math.max(Short.BYTES, whole.bits() / Byte.SIZE));
      return;
    }
    switch (type.kind()) {
      case BOOLEAN -> writeWhole(count, 1);
      case FLOAT ->
          writeWhole(Float.floatToRawIntBits((float) Double.longBitsToDouble(count)), Float.BYTES);
      case DATE -> writeWhole(count - BinaryFormat.EPOCH_DAYS, Integer.BYTES);
      case TIMESTAMP, TIMESTAMPTZ ->
          writeWhole(Math.subtractExact(count, BinaryFormat.EPOCH_MICROSECONDS), Long.BYTES);
      case INTEGER, DOUBLE, TIME -> writeWhole(count, Long.BYTES);
      case DECIMAL, UNDECLARED_DECIMAL, TEXT, BINARY, NULL ->
          throw new IllegalArgumentException(type.toString());
    }
  }

  private void writeObject(@Nullable Object value, Type type) throws SQLException {
    if (value == null) {
      putInt(-1);
    } else if (value instanceof String text) {
      writeBytes(text.getBytes(StandardCharsets.UTF_8));
    } else if (value instanceof BigDecimal decimal) {
      if (decimal.precision() <= Counts.DIGITS && decimal.scale() >= 0) {
        writeDecimal(decimal.movePointRight(decimal.scale()).longValue(), decimal.scale());
      } else {
        writeBytes(ByteConverter.numeric(decimal));
      }
    } else if (value instanceof byte[] bytes) {
      writeBytes(bytes);
    } else if (value instanceof LocalDate date) {
      writeWhole(
          date.equals(LocalDate.MAX)
              ? Integer.MAX_VALUE
              : date.equals(LocalDate.MIN)
                  ? Integer.MIN_VALUE
                  : Math.toIntExact(date.toEpochDay() - BinaryFormat.EPOCH_DAYS),
          Integer.BYTES);
    } else if (value instanceof LocalDateTime moment) {
      writeWhole(
          moment.equals(LocalDateTime.MAX)
              ? Long.MAX_VALUE
              : moment.equals(LocalDateTime.MIN)
                  ? Long.MIN_VALUE
                  : TimeOperations.microsecondsSince(BinaryFormat.EPOCH_SECONDS, moment),
          Long.BYTES);
    } else if (value instanceof LocalTime time) {
      writeCount(TimeOperations.microseconds(time), type);
    } else if (value instanceof Double real) {
      writeCount(Double.doubleToRawLongBits(real), type);
    } else {
      writeCount(value instanceof Boolean truth ? (truth ? 1 : 0) : (Long) value, type);
    }
  }

  /** The driver's encoder does the same through BigInteger, far slower. */
  private void writeDecimal(long count, int scale) {
    int fractionGroups = (scale + BinaryFormat.GROUP_DIGITS - 1) / BinaryFormat.GROUP_DIGITS;
    int padding = fractionGroups * BinaryFormat.GROUP_DIGITS - scale;
    long inLast = Counts.powerOfTen(BinaryFormat.GROUP_DIGITS - padding);
    long rest = Math.abs(count / inLast);
    int groups = 1;
    for (long more = rest; more > 0; more /= BinaryFormat.GROUP) {
      groups++;
    }
    putInt(BinaryFormat.NUMERIC_HEAD + groups * Short.BYTES);
    putShort(groups);
    putShort(groups - fractionGroups - 1);
    putShort(count < 0 ? BinaryFormat.NEGATIVE : 0);
    putShort(scale);
    long group = Math.abs(count % inLast) * Counts.powerOfTen(padding);
    for (int index = groups - 1; index >= 0; index--) {
      ByteConverter.int2(buffer, used + index * Short.BYTES, (int) group);
      group = rest % BinaryFormat.GROUP;
      rest /= BinaryFormat.GROUP;
    }
    used += groups * Short.BYTES;
  }

  /** Whatever is past its last byte is overwritten by the next value. */
  private void writeWhole(long value, int bytes) {
    putInt(bytes);
    ByteConverter.int8(buffer, used, value << ((Long.BYTES - bytes) * Byte.SIZE));
    used += bytes;
  }

  private void writeBytes(byte[] bytes) throws SQLException {
    putInt(bytes.length);
    put(bytes);
  }

  private void putShort(int value) {
    ByteConverter.int2(buffer, used, value);
    used += Short.BYTES;
  }

  private void putInt(int value) {
    ByteConverter.int4(buffer, used, value);
    used += Integer.BYTES;
  }

  private void put(byte[] bytes) throws SQLException {
    put(bytes, 0, bytes.length);
  }

  private void put(byte[] bytes, int start, int length) throws SQLException {
    if (length > BUFFER - used) {
      flush();
    }
    if (length > BUFFER) {
      copy.writeToCopy(bytes, start, length);
    } else {
      System.arraycopy(bytes, start, buffer, used, length);
      used += length;
    }
  }

  private void makeRoom() throws SQLException {
    if (BUFFER - used < SMALL_VALUE) {
      flush();
    }
  }

  private void flush() throws SQLException {
    copy.writeToCopy(buffer, 0, used);
    used = 0;
  }
}
