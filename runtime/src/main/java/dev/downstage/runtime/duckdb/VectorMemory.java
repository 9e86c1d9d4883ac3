package dev.downstage.runtime.duckdb;

import dev.downstage.core.type.Type;
import dev.downstage.sql.duckdb.Carriers;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBWritableVector;

/**
 * A vector's values where DuckDB keeps them, laid out as its C interface says. The driver does not
 * publish this, and its own way to a decimal or a text takes ten times as long.
 */
final class VectorMemory {
  /** A text takes 16 bytes: its length, and then itself if it is this short. */
  static final int SHORT_TEXT = 12;

  private static final int TEXT_BYTES = 16;
  private static final VarHandle READABLE = field(DuckDBReadableVector.class, "data");
  private static final VarHandle WRITABLE = field(DuckDBWritableVector.class, "data");
  private static final VarHandle VALIDITY = field(DuckDBWritableVector.class, "validity");

  private final ByteBuffer data;

  /** A bit for each row. The driver hands over a vector in which all are NULL. */
  private final ByteBuffer validity;

  private final int width;

  VectorMemory(DuckDBReadableVector vector, Type type) {
    this((ByteBuffer) READABLE.get(vector), ByteBuffer.allocate(0), Carriers.of(type));
  }

  VectorMemory(DuckDBWritableVector vector, Type type) {
    this((ByteBuffer) WRITABLE.get(vector), (ByteBuffer) VALIDITY.get(vector), Carriers.of(type));
  }

  private VectorMemory(ByteBuffer data, ByteBuffer validity, Type carrier) {
    this.validity = validity;
    this.data = data;
    this.width =
        carrier instanceof Type.Decimal decimal
            ? (decimal.precision() <= 4
                ? 2
                : decimal.precision() <= 9 ? 4 : decimal.precision() <= 18 ? 8 : 16)
            : carrier.is(Type.Kind.BOOLEAN) ? 1 : Long.BYTES;
  }

  private static VarHandle field(Class<?> vector, String name) {
    try {
      return MethodHandles.privateLookupIn(vector, MethodHandles.lookup())
          .findVarHandle(vector, name, ByteBuffer.class);
    } catch (ReflectiveOperationException changed) {
      throw new LinkageError(
          "this is not the DuckDB driver that Downstage was built with", changed);
    }
  }

  /** False for a decimal that is too wide for a long. */
  boolean hasCount(int row) {
    return width <= Long.BYTES
        || data.getLong(row * width + Long.BYTES) == count(row) >> (Long.SIZE - 1);
  }

  long count(int row) {
    int at = row * width;
    return width >= Long.BYTES
        ? data.getLong(at)
        : width == Integer.BYTES
            ? data.getInt(at)
            : width == Short.BYTES ? data.getShort(at) : data.get(at);
  }

  private void markValid(int row) {
    int at = row / Long.SIZE * Long.BYTES;
    validity.putLong(at, validity.getLong(at) | 1L << row % Long.SIZE);
  }

  void setCount(int row, long count) {
    markValid(row);
    int at = row * width;
    switch (width) {
      case 1 -> data.put(at, (byte) count);
      case Short.BYTES -> data.putShort(at, (short) count);
      case Integer.BYTES -> data.putInt(at, (int) count);
      case Long.BYTES -> data.putLong(at, count);
      default -> data.putLong(at, count).putLong(at + Long.BYTES, count >> (Long.SIZE - 1));
    }
  }

  int textLength(int row) {
    return data.getInt(row * TEXT_BYTES);
  }

  void copyShortText(int row, byte[] into, int start, int length) {
    for (int index = 0; index < length; index++) {
      into[start + index] = data.get(row * TEXT_BYTES + Integer.BYTES + index);
    }
  }

  /** The rest is zeros, since short texts are compared whole. */
  void setShortText(int row, byte[] utf8, int start, int length) {
    markValid(row);
    int at = row * TEXT_BYTES;
    data.putLong(at, 0).putLong(at + Long.BYTES, 0).putInt(at, length);
    for (int index = 0; index < length; index++) {
      data.put(at + Integer.BYTES + index, utf8[start + index]);
    }
  }
}
