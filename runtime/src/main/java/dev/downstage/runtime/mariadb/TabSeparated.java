package dev.downstage.runtime.mariadb;

import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.type.Type;
import dev.downstage.core.type.Values;
import dev.downstage.runtime.rows.Batch;
import dev.downstage.runtime.rows.Rows;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows as the text that LOAD DATA reads by default. */
final class TabSeparated extends InputStream {
  /** Room for any count, and what follows it. */
  private static final int SMALL_VALUE = 48;

  private final byte[] digits = new byte[SMALL_VALUE];
  private final Rows rows;
  private final int width;
  private ByteBuffer pending = ByteBuffer.allocate(0);
  private long sent;
  private @Nullable SQLException failure;

  TabSeparated(Rows rows, List<StoredColumn> columns) {
    this.rows = rows;
    this.width = columns.size();
  }

  /** The server takes a failure at this end for the end of the rows, and skips a repeated key. */
  void requireWhole(long loaded) throws SQLException {
    if (failure != null) {
      throw failure;
    }
    if (loaded != sent) {
      throw new SQLException("it loaded " + loaded + " of " + Names.count(sent, "row"));
    }
  }

  @Override
  public int read() {
    return fill() ? Byte.toUnsignedInt(pending.get()) : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    if (!fill()) {
      return -1;
    }
    int count = Math.min(length, pending.remaining());
    pending.get(into, offset, count);
    return count;
  }

  private boolean fill() {
    try {
      if (!pending.hasRemaining() && failure == null) {
        rows.next().ifPresent(this::encode);
      }
    } catch (SQLException problem) {
      failure = problem;
    }
    return pending.hasRemaining();
  }

  private void encode(Batch batch) {
    pending.clear();
    for (int row = 0; row < batch.size(); row++) {
      for (int column = 0; column < width; column++) {
        makeRoom(SMALL_VALUE);
        if (!(batch.isPacked(column, row) && putPacked(batch, column, row))) {
          Object value = batch.get(column, row);
          byte[] bytes = (value == null ? "\\N" : text(value)).getBytes(StandardCharsets.UTF_8);
          makeRoom(bytes.length + 1);
          pending.put(bytes);
        }
        pending.put((byte) (column + 1 < width ? '\t' : '\n'));
      }
    }
    sent += batch.size();
    pending.flip();
  }

  private void makeRoom(int bytes) {
    if (pending.remaining() < bytes) {
      pending = ByteBuffer.allocate(2 * (pending.position() + bytes)).put(pending.flip());
    }
  }

  /** Tells whether the value is of the usual kinds, and has been put. */
  private boolean putPacked(Batch batch, int column, int row) {
    if (batch.isText(column)) {
      return putPlain(batch.text(), batch.start(column, row), batch.length(column, row));
    }
    long count = batch.count(column, row);
    if (batch.kind(column) == Type.Kind.DATE) {
      LocalDate date = LocalDate.ofEpochDay(count);
      putDigits(
          date.getYear() * 10_000L + date.getMonthValue() * 100L + date.getDayOfMonth(), 8, 0);
      return true;
    }
    if (!(batch.type(column) instanceof Type.Exact exact) || count == Long.MIN_VALUE) {
      return false;
    }
    if (count < 0) {
      pending.put((byte) '-');
    }
    putDigits(Math.abs(count), exact.scale() + 1, exact.scale());
    return true;
  }

  private void putDigits(long number, int least, int places) {
    int first = digits.length;
    long rest = number;
    for (int done = 0; rest > 0 || done < least; done++, rest /= 10) {
      if (done == places && places > 0) {
        digits[--first] = '.';
      }
      digits[--first] = (byte) ('0' + rest % 10);
    }
    pending.put(digits, first, digits.length - first);
  }

  /** Leaves the text that needs an escape, and any that might be the word NULL. */
  private boolean putPlain(byte[] text, int start, int length) {
    for (int at = start; at < start + length; at++) {
      if (text[at] == '\\' || text[at] == '\t' || text[at] == '\n') {
        return false;
      }
    }
    if (length == "NULL".length() && text[start] == 'N' && text[start + 1] == 'U') {
      return false;
    }
    makeRoom(length + 1);
    pending.put(text, start, length);
    return true;
  }

  private static String text(Object value) {
    if (value instanceof String text) {
      // The bare word is read as NULL too.
      return text.equals("NULL")
          ? "NU\\LL"
          : text.replace("\\", "\\\\").replace("\t", "\\t").replace("\n", "\\n");
    }
    if (value instanceof BigDecimal number) {
      return number.toPlainString();
    }
    if (value instanceof LocalTime) {
      return Values.text(value, Type.TIME);
    }
    if (value instanceof Boolean truth) {
      return truth ? "1" : "0";
    }
    return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value.toString();
  }
}
