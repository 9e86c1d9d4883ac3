package dev.downstage.core.scalar;

import static dev.downstage.core.scalar.Operation.Trait.MAKES_NULLS;

import dev.downstage.core.type.TimeFormat;
import dev.downstage.core.type.TimeZones;
import dev.downstage.core.type.Type;
import dev.downstage.core.type.Values;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Operations on dates and times. Operands are within range: callers test them first. */
public final class TimeOperations {
  public static final Operation YEAR = ofDate("YearFromDate", LocalDate::getYear);
  public static final Operation MONTH = ofDate("MonthFromDate", LocalDate::getMonthValue);
  public static final Operation DAY = ofDate("MonthDayFromDate", LocalDate::getDayOfMonth);
  public static final Operation DAY_OF_YEAR = ofDate("YeardayFromDate", LocalDate::getDayOfYear);

  /** Sunday is 0. */
  public static final Operation WEEKDAY =
      ofDate("WeekdayFromDate", date -> date.getDayOfWeek().getValue() % 7);

  public static final Operation HOUR =
      Operation.of("HoursFromTime", in -> microseconds(in.time(0)) / 3_600_000_000L);
  public static final Operation MINUTE =
      Operation.of("MinutesFromTime", in -> microseconds(in.time(0)) / 60_000_000 % 60);
  public static final Operation SECOND =
      Operation.of("SecondsFromTime", in -> microseconds(in.time(0)) / 1_000_000 % 60);

  public static final Operation SINCE_MIDNIGHT =
      Operation.of("MidnightSecondsFromTime", in -> microseconds(in.time(0)));

  /** The time so many microseconds after midnight, which are fewer than a day has. */
  public static final Operation AFTER_MIDNIGHT =
      Operation.of("TimeFromMidnightSeconds", in -> timeOfDay(in.whole(0)));

  /**
   * A timestamp, its zone and another zone. NULL if a zone is unknown, or its clocks skipped that
   * time. Each database has its own edition of the zones' rules, so none has an exact form.
   */
  public static final Operation CHANGE_ZONE =
      Operation.of(
          "a time zone other than a constant offset", TimeOperations::changeZone, MAKES_NULLS);

  /** The first day of a year and a month. */
  public static final Operation MONTH_START =
      Operation.of("DateFromComponents", in -> LocalDate.of(in.small(0), in.small(1), 1));

  public static final Operation ADD_DAYS =
      Operation.of("DateOffsetByDays", in -> in.date(0).plusDays(in.whole(1)));

  /** A day that the new month lacks becomes that month's last. */
  public static final Operation ADD_MONTHS =
      Operation.of("DateOffsetByComponents", in -> in.date(0).plusMonths(in.whole(1)));

  /** The first date less the second. */
  public static final Operation DAYS_SINCE =
      Operation.of("DaysSinceFromDate", in -> in.date(0).toEpochDay() - in.date(1).toEpochDay());

  public static final Operation AT_TIME =
      Operation.of(
          "TimestampFromDateTime",
          in -> in.date(0).atStartOfDay().plus(microseconds(in.time(1)), ChronoUnit.MICROS));

  /** Cuts the second to the digits of the call's type. */
  public static final Operation CUT_FRACTION =
      Operation.of("cutting a second", TimeOperations::cutFraction);

  /** A timestamp, and a constant {@link TimeFormat} whose tokens are all plain. */
  public static final Operation FORMAT =
      Operation.of(
          "this date format", in -> TimeFormat.parse(in.text(1)).format((LocalDateTime) in.get(0)));

  private TimeOperations() {}

  /** Since midnight. */
  public static long microseconds(LocalTime time) {
    return time.equals(Values.END_OF_DAY) ? 86_400_000_000L : time.toNanoOfDay() / 1000;
  }

  public static LocalTime timeOfDay(long microseconds) {
    return microseconds == microseconds(Values.END_OF_DAY)
        ? Values.END_OF_DAY
        : LocalTime.ofNanoOfDay(microseconds * 1000);
  }

  /** So many microseconds after an epoch, which is given in seconds since 1970. */
  public static LocalDateTime moment(long epoch, long microseconds) {
    return LocalDateTime.ofEpochSecond(
        epoch + Math.floorDiv(microseconds, 1_000_000),
        Math.floorMod(microseconds, 1_000_000) * 1000,
        ZoneOffset.UTC);
  }

  public static long microsecondsSince(long epoch, LocalDateTime moment) {
    return Math.addExact(
        Math.multiplyExact(moment.toEpochSecond(ZoneOffset.UTC) - epoch, 1_000_000),
        moment.get(ChronoField.MICRO_OF_SECOND));
  }

  private static Operation ofDate(String label, Function<LocalDate, Integer> part) {
    return Operation.of(label, in -> part.apply(in.date(0)).longValue());
  }

  private static @Nullable Object changeZone(Operands in) {
    LocalDateTime moment = (LocalDateTime) in.get(0);
    Optional<ZoneId> to = TimeZones.named(in.text(2));
    return TimeZones.named(in.text(1))
        .filter(from -> !from.getRules().getValidOffsets(moment).isEmpty())
        .flatMap(
            from -> to.map(zone -> moment.atZone(from).withZoneSameInstant(zone).toLocalDateTime()))
        .orElse(null);
  }

  private static Object cutFraction(Operands in) {
    int step = BigInteger.TEN.pow(9 - ((Type.Clock) in.resultType()).digits()).intValueExact();
    if (in.get(0).equals(Values.END_OF_DAY) || in.get(0).equals(LocalDateTime.MAX)) {
      return in.get(0);
    }
    var value = (java.time.temporal.Temporal) in.get(0);
    return value.minus(value.get(ChronoField.NANO_OF_SECOND) % step, ChronoUnit.NANOS);
  }
}
