package dev.downstage.core.type;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which text converts to each type. Databases disagree on this, so each tests these patterns before
 * it casts. They keep to the syntax that Java, PostgreSQL and RE2 share.
 */
public final class TextGrammar {
  private static final String DECIMAL = "[+-]?([0-9]+[.]?[0-9]*|[.][0-9]+)";
  private static final String FOURTH = "(0[48]|[2468][048]|[13579][26])";

  /** The calendar from 0001 to 9999, leap years included. */
  private static final String DATE =
      "(([0-9]{3}[1-9]|[0-9]{2}[1-9]0|[0-9][1-9]00|[1-9]000)-"
          + "((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)"
          + "|([0-9]{2}"
          + FOURTH
          + "|"
          + FOURTH
          + "00)-02-29)";

  private static final String TIME = "([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]([.][0-9]{1,6})?";
  private static final String ZONE = "(Z|[+-](0[0-9]|1[0-5])(:[0-5][0-9])?)?";

  private static final Map<Type.Kind, Pattern> PATTERNS =
      Map.of(
          Type.Kind.BOOLEAN, spaced("[Tt][Rr][Uu][Ee]|[Ff][Aa][Ll][Ss][Ee]|[01]"),
          Type.Kind.INTEGER, spaced("[+-]?[0-9]+"),
          Type.Kind.DECIMAL, spaced(DECIMAL),
          Type.Kind.DOUBLE, spaced(DECIMAL + "([eE][+-]?[0-9]{1,3})?|NaN|nan|-?(Infinity|inf)"),
          Type.Kind.DATE, spaced(DATE),
          Type.Kind.TIME, spaced(TIME),
          Type.Kind.TIMESTAMP, spaced(DATE + "([ T]" + TIME + ")?"),
          Type.Kind.TIMESTAMPTZ, spaced(DATE + "([ T]" + TIME + ZONE + ")?"));

  /** A longer number is not converted: reading one takes time that grows with its square. */
  public static final int LONGEST_NUMBER = 1000;

  private TextGrammar() {}

  private static Pattern spaced(String pattern) {
    return Pattern.compile(" *(" + pattern + ") *");
  }

  /** The pattern that the whole text must match. */
  public static Pattern of(Type type) {
    return Objects.requireNonNull(PATTERNS.get(type.kind()), type::toString);
  }

  /** Whether {@link #parse} gives values of just this type. */
  public static boolean reads(Type type) {
    return PATTERNS.containsKey(type.kind())
        && !(type instanceof Type.Clock clock && clock.digits() < Type.MICROSECONDS);
  }

  /** Matches a decimal that has only zeros past so many places. */
  public static String withinPlaces(int places) {
    return "[^.]*([.][0-9]{0," + places + "}0* *)?";
  }

  /** The value, or null if the text is not one that the type holds. */
  public static @Nullable Object parse(String text, Type type) {
    if ((type.isNumber() && text.length() > LONGEST_NUMBER) || !of(type).matcher(text).matches()) {
      return null;
    }
    String bare = text.strip();
    return switch (type.kind()) {
      case BOOLEAN -> bare.equals("1") || bare.equalsIgnoreCase("true");
      case INTEGER, DECIMAL -> fit(new BigDecimal(bare), (Type.Exact) type);
      case DOUBLE -> parseDouble(bare);
      case DATE -> LocalDate.parse(bare);
      case TIME -> LocalTime.parse(bare);
      case TIMESTAMP, TIMESTAMPTZ -> parseTimestamp(bare);
      case UNDECLARED_DECIMAL, FLOAT, TEXT, BINARY, NULL ->
          throw new IllegalArgumentException(type.toString());
    };
  }

  /** The number rounded to the type's scale, or null if the type does not hold that. */
  public static @Nullable Object fit(BigDecimal number, Type.Exact type) {
    BigDecimal rounded = number.setScale(type.scale(), RoundingMode.HALF_UP);
    if (!type.holds(rounded)) {
      return null;
    }
    return type instanceof Type.Int ? (Object) rounded.longValueExact() : rounded;
  }

  private static @Nullable Double parseDouble(String text) {
    if (text.endsWith("inf") || text.endsWith("Infinity")) {
      return text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }
    double value = text.equals("nan") ? Double.NaN : Double.parseDouble(text);
    return Double.isInfinite(value) ? null : value;
  }

  private static LocalDateTime parseTimestamp(String text) {
    LocalDate date = LocalDate.parse(text.substring(0, 10));
    if (text.length() == 10) {
      return date.atStartOfDay();
    }
    String[] timeAndZone = text.substring(11).split("(?=[Z+-])", 2);
    ZoneOffset zone = timeAndZone.length == 1 ? ZoneOffset.UTC : ZoneOffset.of(timeAndZone[1]);
    return date.atTime(LocalTime.parse(timeAndZone[0])).minusSeconds(zone.getTotalSeconds());
  }
}
