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
import java.time.LocalTime;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows as the text that LOAD DATA reads by default. */
final class TabSeparated extends InputStream {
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
    StringBuilder lines = new StringBuilder();
    for (int row = 0; row < batch.size(); row++) {
      for (int column = 0; column < width; column++) {
        Object value = batch.get(column, row);
        lines.append(value == null ? "\\N" : text(value)).append(column + 1 < width ? '\t' : '\n');
      }
    }
    sent += batch.size();
    pending = ByteBuffer.wrap(lines.toString().getBytes(StandardCharsets.UTF_8));
  }

  static String text(Object value) {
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
