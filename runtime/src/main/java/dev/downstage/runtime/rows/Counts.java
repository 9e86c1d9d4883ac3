package dev.downstage.runtime.rows;

import dev.downstage.core.scalar.TimeOperations;
import dev.downstage.core.type.Type;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.stream.LongStream;

/**
 * Values as longs, in which form they travel with no object made. A truth value is 0 or 1, a
 * decimal its digits, a float or a double the bits of a double, a date its days since 1970, and a
 * time or a timestamp its microseconds since midnight or 1970. What is infinite or too wide has no
 * count.
 */
public final class Counts {
  /** So many digits always fit. */
  public static final int DIGITS = 18;

  private static final long[] POWERS =
      LongStream.iterate(1, power -> power * 10).limit(DIGITS + 1).toArray();

  private Counts() {}

  public static long powerOfTen(int exponent) {
    return POWERS[exponent];
  }

  static Object value(long count, Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> count != 0;
      case INTEGER -> count;
      case DECIMAL -> BigDecimal.valueOf(count, scale(type));
      case FLOAT, DOUBLE -> Double.longBitsToDouble(count);
      case DATE -> LocalDate.ofEpochDay(count);
      case TIME -> TimeOperations.timeOfDay(count);
      case TIMESTAMP, TIMESTAMPTZ -> TimeOperations.moment(0, count);
      case UNDECLARED_DECIMAL, TEXT, BINARY, NULL ->
          throw new IllegalArgumentException(type + " has no count");
    };
  }

  public static int scale(Type type) {
    return type instanceof Type.Decimal decimal ? decimal.scale() : 0;
  }

  /** Whether a packed value of the one type means the same in the other. */
  public static boolean areAlike(Type one, Type other) {
    return one.kind() == other.kind() && scale(one) == scale(other);
  }
}
