package dev.downstage.core.type;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The order and the text of values. */
public final class Values {
  /** Stands for 24:00:00, which databases hold and {@code LocalTime} does not. */
  public static final LocalTime END_OF_DAY = LocalTime.MAX;

  private Values() {}

  /** Compares values of one family. NaN equals itself and ranks highest; zero has no sign. */
  public static int compare(Object left, Object right) {
    if (left instanceof Long first && right instanceof Long second) {
      return first.compareTo(second);
    }
    if (left instanceof Double first) {
      return Double.compare(first + 0.0, (Double) right + 0.0);
    }
    if (left instanceof Number) {
      return decimal(left).compareTo(decimal(right));
    }
    if (left instanceof String first) {
      return Arrays.compare(first.codePoints().toArray(), ((String) right).codePoints().toArray());
    }
    if (left instanceof byte[] first) {
      return Arrays.compareUnsigned(first, (byte[]) right);
    }
    @SuppressWarnings("unchecked") // Booleans, dates and times all compare with their own class.
    Comparable<Object> comparable = (Comparable<Object>) left;
    return comparable.compareTo(right);
  }

  public static BigDecimal decimal(Object exact) {
    return exact instanceof Long whole ? BigDecimal.valueOf(whole) : (BigDecimal) exact;
  }

  /** The value's one text form, or {@code NULL}. */
  public static String text(@Nullable Object value, Type type) {
    if (value == null) {
      return "NULL";
    }
    return switch (type.kind()) {
      case BOOLEAN, INTEGER, TEXT, NULL -> value.toString();
      case DECIMAL, UNDECLARED_DECIMAL -> ((BigDecimal) value).toPlainString();
      case FLOAT, DOUBLE -> approximateText((Double) value, type);
      case BINARY -> HexFormat.of().formatHex((byte[]) value);
      case DATE -> dateText((LocalDate) value);
      case TIME -> timeText((LocalTime) value);
      case TIMESTAMP -> timestampText((LocalDateTime) value, "");
      case TIMESTAMPTZ -> timestampText((LocalDateTime) value, "+00");
    };
  }

  /** Text with its control characters spelled out, so that data cannot drive a terminal. */
  public static String printable(String text) {
    return text.codePoints()
        .mapToObj(
            letter ->
                !Character.isISOControl(letter)
                    ? Character.toString(letter)
                    : letter == '\n'
                        ? "\\n"
                        : letter == '\t' ? "\\t" : String.format(Locale.ROOT, "\\x%02X", letter))
        .collect(Collectors.joining());
  }

  /** The decimal with the fewest digits that reads back as this finite float or double. */
  public static BigDecimal shortest(double value, Type type) {
    BigDecimal exact = new BigDecimal(value);
    // Double.toString is not always shortest before Java 19, but is seldom more than a digit over.
    String printed =
        type.is(Type.Kind.FLOAT) ? Float.toString((float) value) : Double.toString(value);
    BigDecimal best = new BigDecimal(printed).stripTrailingZeros();
    for (int digits = best.precision(); digits > 0; digits--) {
      BigDecimal rounded = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
      if ((type.is(Type.Kind.FLOAT) ? (double) rounded.floatValue() : rounded.doubleValue())
          != value) {
        break;
      }
      best = rounded.stripTrailingZeros();
    }
    return best;
  }

  private static String approximateText(double value, Type type) {
    if (!Double.isFinite(value)) {
      return Double.toString(value);
    }
    BigDecimal digits = shortest(value, type);
    int exponent = digits.precision() - digits.scale() - 1;
    return exponent > -7 && exponent < 21
        ? digits.toPlainString()
        : digits.movePointLeft(exponent).stripTrailingZeros().toPlainString() + "e" + exponent;
  }

  private static String dateText(LocalDate date) {
    if (date.equals(LocalDate.MAX) || date.equals(LocalDate.MIN)) {
      return date.equals(LocalDate.MAX) ? "infinity" : "-infinity";
    }
    return String.format(
        Locale.ROOT,
        "%04d-%02d-%02d%s",
        date.get(ChronoField.YEAR_OF_ERA),
        date.getMonthValue(),
        date.getDayOfMonth(),
        date.getYear() < 1 ? " (BC)" : "");
  }

  private static String timeText(LocalTime time) {
    return time.equals(END_OF_DAY) ? "24:00:00" : DateTimeFormatter.ISO_LOCAL_TIME.format(time);
  }

  private static String timestampText(LocalDateTime moment, String zone) {
    String date = dateText(moment.toLocalDate());
    return date.endsWith("infinity") ? date : date + " " + timeText(moment.toLocalTime()) + zone;
  }
}
