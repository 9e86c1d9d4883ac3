package dev.downstage.runtime.postgres;

import dev.downstage.core.scalar.TimeOperations;
import dev.downstage.core.type.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import org.postgresql.util.ByteConverter;

/** Values in the format of a binary COPY. Days and microseconds count from the year 2000. */
final class BinaryValues {
  private static final LocalDate EPOCH = LocalDate.of(2000, 1, 1);
  private static final long EPOCH_SECONDS = EPOCH.toEpochDay() * 86_400;

  private BinaryValues() {}

  /** The signature, no flags and no extension. */
  static byte[] header() {
    return "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(StandardCharsets.ISO_8859_1);
  }

  /**
   * Numbers are read by their length, since an expression may be wider or narrower than its type.
   */
  static Object read(ByteBuffer row, int length, Type type) throws SQLException {
    int start = row.position();
    int offset = row.arrayOffset() + start;
    row.position(start + length);
    return switch (type.kind()) {
      case BOOLEAN -> row.get(start) != 0;
      case INTEGER ->
          length == Long.BYTES
              ? row.getLong(start)
              : length == Integer.BYTES ? (long) row.getInt(start) : (long) row.getShort(start);
      case DECIMAL, UNDECLARED_DECIMAL ->
          decimal(ByteConverter.numeric(row.array(), offset, length), type);
      case FLOAT, DOUBLE ->
          length == Double.BYTES ? row.getDouble(start) : (double) row.getFloat(start);
      case TEXT, NULL -> new String(row.array(), offset, length, StandardCharsets.UTF_8);
      case BINARY -> Arrays.copyOfRange(row.array(), offset, offset + length);
      case DATE -> date(row.getInt(start));
      case TIME -> TimeOperations.timeOfDay(row.getLong(start));
      case TIMESTAMP, TIMESTAMPTZ -> timestamp(row.getLong(start));
    };
  }

  private static BigDecimal decimal(Number number, Type type) throws SQLException {
    if (!(number instanceof BigDecimal exact)) {
      throw new SQLException(
          "a numeric value is " + number + ", which a flow's decimals cannot hold");
    }
    if (!(type instanceof Type.Decimal declared)) {
      return exact;
    }
    BigDecimal scaled = exact.setScale(declared.scale(), RoundingMode.HALF_UP);
    if (scaled.precision() > declared.precision()) {
      throw new SQLException("a value is out of range for " + type);
    }
    return scaled;
  }

  private static LocalDate date(int days) {
    return days == Integer.MAX_VALUE
        ? LocalDate.MAX
        : days == Integer.MIN_VALUE
            ? LocalDate.MIN
            : LocalDate.ofEpochDay(EPOCH.toEpochDay() + days);
  }

  private static LocalDateTime timestamp(long microseconds) {
    if (microseconds == Long.MAX_VALUE || microseconds == Long.MIN_VALUE) {
      return microseconds > 0 ? LocalDateTime.MAX : LocalDateTime.MIN;
    }
    return TimeOperations.moment(EPOCH_SECONDS, microseconds);
  }

  /** Whether its digits fit a long, even when padded to whole groups of four. */
  static boolean isShort(BigDecimal decimal) {
    return decimal.precision() <= 15 && decimal.scale() >= 0;
  }

  /**
   * In groups of four digits. The driver's encoder does the same through BigInteger, far slower.
   */
  private static void writeDecimal(ByteBuffer out, BigDecimal decimal) {
    int fractionGroups = (decimal.scale() + 3) / 4;
    long digits = Math.abs(decimal.movePointRight(fractionGroups * 4).longValue());
    int groups = 0;
    for (long rest = digits; rest > 0; rest /= 10_000) {
      groups++;
    }
    out.putInt((4 + groups) * Short.BYTES)
        .putShort((short) groups)
        .putShort((short) (groups - fractionGroups - 1));
    out.putShort((short) (decimal.signum() < 0 ? 0x4000 : 0)).putShort((short) decimal.scale());
    for (int group = groups - 1; group >= 0; group--, digits /= 10_000) {
      out.putShort(out.position() + group * Short.BYTES, (short) (digits % 10_000));
    }
    out.position(out.position() + groups * Short.BYTES);
  }

  /** Writes the length and the bytes of a value that is not a text, a binary or a long decimal. */
  static void writeShort(ByteBuffer out, Object value, Type type) {
    if (value instanceof BigDecimal decimal) {
      writeDecimal(out, decimal);
    } else if (value instanceof Long whole) {
      if (type.equals(Type.INT64)) {
        out.putInt(Long.BYTES).putLong(whole);
      } else if (type.equals(Type.INT32)) {
        out.putInt(Integer.BYTES).putInt(whole.intValue());
      } else {
        out.putInt(Short.BYTES).putShort(whole.shortValue());
      }
    } else if (value instanceof LocalDate date) {
      int days =
          date.equals(LocalDate.MAX)
              ? Integer.MAX_VALUE
              : date.equals(LocalDate.MIN)
                  ? Integer.MIN_VALUE
                  : Math.toIntExact(date.toEpochDay() - EPOCH.toEpochDay());
      out.putInt(Integer.BYTES).putInt(days);
    } else if (value instanceof LocalDateTime moment) {
      boolean infinite = moment.equals(LocalDateTime.MAX) || moment.equals(LocalDateTime.MIN);
      out.putInt(Long.BYTES)
          .putLong(
              infinite
                  ? (moment.getYear() > 0 ? Long.MAX_VALUE : Long.MIN_VALUE)
                  : TimeOperations.microsecondsSince(EPOCH_SECONDS, moment));
    } else if (value instanceof LocalTime time) {
      out.putInt(Long.BYTES).putLong(TimeOperations.microseconds(time));
    } else if (value instanceof Boolean truth) {
      out.putInt(1).put((byte) (truth ? 1 : 0));
    } else if (type.is(Type.Kind.FLOAT)) {
      out.putInt(Float.BYTES).putFloat(((Double) value).floatValue());
    } else {
      out.putInt(Double.BYTES).putDouble((Double) value);
    }
  }
}
