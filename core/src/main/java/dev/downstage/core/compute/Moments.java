package dev.downstage.core.compute;

import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.NumberOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.scalar.TimeOperations;
import dev.downstage.core.type.Type;
import dev.downstage.core.type.Values;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;

/**
 * Arithmetic on times and timestamps. It is done on int64 counts of microseconds, so it is exact.
 */
public final class Moments {
  public static final long SECOND = 1_000_000;
  private static final long DAY = 86_400 * SECOND;
  private static final long CALENDAR =
      ChronoUnit.DAYS.between(LocalDate.of(1, 1, 1), LocalDate.of(10_000, 1, 1)) * DAY;

  /** Holds more seconds than the calendar has. */
  private static final Type.Decimal SECONDS = new Type.Decimal(18, Type.MICROSECONDS);

  private final Computation row;
  private final Conversions conversions;
  private final Arithmetic arithmetic;
  private final Dates dates;

  public Moments(Computation row) {
    this.row = row;
    this.conversions = new Conversions(row);
    this.arithmetic = new Arithmetic(row);
    this.dates = new Dates(row);
  }

  /** Any number of seconds, rounded to microseconds. */
  public Scalar microseconds(Scalar seconds) {
    if (!seconds.type().isApproximate()) {
      return Conversions.cast(times(conversions.assign(seconds, SECONDS), SECOND), Type.INT64);
    }
    double most = SECONDS.largest().doubleValue();
    Scalar bounded =
        conversions.checked(
            arithmetic.real(seconds),
            value -> Conversions.between(value, Scalars.real(-most), Scalars.real(most)),
            ErrorCode.OUT_OF_RANGE,
            "the calendar has fewer seconds");
    return Conversions.cast(
        row.apply(NumberOperations.ROUND, Type.DOUBLE, times(bounded, SECOND)), Type.INT64);
  }

  /** Hours and minutes of 32 bits cannot overflow, even with the whole calendar added. */
  public Scalar microseconds(Scalar hours, Scalar minutes, Scalar seconds) {
    return arithmetic.add(
        arithmetic.add(times(hours, 3600 * SECOND), times(minutes, 60 * SECOND)),
        microseconds(seconds));
  }

  /** As a double. */
  public Scalar seconds(Scalar microseconds) {
    return arithmetic.divide(arithmetic.real(microseconds), Scalars.real((double) SECOND));
  }

  private Scalar times(Scalar number, long factor) {
    return arithmetic.multiply(number, Scalars.whole(factor));
  }

  public Scalar sinceMidnight(Scalar time) {
    return row.apply(TimeOperations.SINCE_MIDNIGHT, Type.INT64, time);
  }

  /** A count that leaves the day is a failure. */
  public Scalar afterMidnight(Scalar microseconds) {
    return timeAt(
        conversions.within(
            microseconds,
            0,
            DAY - 1,
            ErrorCode.OUT_OF_RANGE,
            "the time, in microseconds, is outside the day"));
  }

  private Scalar timeAt(Scalar microseconds) {
    return row.apply(TimeOperations.AFTER_MIDNIGHT, Type.TIME, microseconds);
  }

  /** Goes round the clock. */
  public Scalar addToTime(Scalar time, Scalar microseconds) {
    Scalar forwards = arithmetic.add(withinDay(microseconds), Scalars.whole(DAY));
    return timeAt(withinDay(arithmetic.add(sinceMidnight(time), forwards)));
  }

  private Scalar withinDay(Scalar microseconds) {
    return arithmetic.remainder(microseconds, Scalars.whole(DAY));
  }

  public Scalar timeFromComponents(Scalar hour, Scalar minute, Scalar second, Scalar microsecond) {
    Scalar whole =
        microseconds(
            part(hour, "hour", 24), part(minute, "minute", 60), part(second, "second", 60));
    return timeAt(arithmetic.add(whole, part(microsecond, "microsecond", SECOND)));
  }

  private Scalar part(Scalar value, String name, long count) {
    return conversions.within(
        value, 0, count - 1, ErrorCode.INVALID_VALUE, "there is no such " + name);
  }

  public Scalar combine(Scalar date, Scalar time) {
    Scalar day = row.share(dates.inCalendar(date));
    Scalar clock = row.share(time);
    // 24:00:00 is the start of the next day.
    Scalar fits =
        Scalars.or(
            Scalars.test(LogicOperations.LESS, day, Dates.LAST),
            Scalars.test(
                LogicOperations.NOT_EQUAL,
                clock,
                new Scalar.Constant(Type.TIME, Values.END_OF_DAY)));
    return row.require(
        fits,
        () -> row.apply(TimeOperations.AT_TIME, Type.TIMESTAMP, day, clock),
        Type.TIMESTAMP,
        ErrorCode.OUT_OF_RANGE,
        Dates.OUTSIDE,
        day);
  }

  /** Since the year 1 began, so never negative: dividing it rounds down. */
  public Scalar sinceStart(Scalar timestamp) {
    Scalar moment = row.share(dates.inCalendar(timestamp));
    Scalar days =
        row.apply(
            TimeOperations.DAYS_SINCE,
            Type.INT32,
            Conversions.cast(moment, Type.DATE),
            Dates.FIRST);
    return arithmetic.add(times(days, DAY), sinceMidnight(Conversions.cast(moment, Type.TIME)));
  }

  public Scalar addToTimestamp(Scalar timestamp, Scalar microseconds) {
    Scalar start = row.share(timestamp);
    Scalar sum = row.share(arithmetic.add(sinceStart(start), microseconds));
    Scalar count =
        row.share(
            row.require(
                Conversions.between(sum, Scalars.whole(0), Scalars.whole(CALENDAR - 1)),
                () -> sum,
                Type.INT64,
                ErrorCode.OUT_OF_RANGE,
                Dates.OUTSIDE,
                start));
    Scalar days = Conversions.cast(arithmetic.wholeQuotient(count, Scalars.whole(DAY)), Type.INT32);
    return row.apply(
        TimeOperations.AT_TIME,
        Type.TIMESTAMP,
        row.apply(TimeOperations.ADD_DAYS, Type.DATE, Dates.FIRST, days),
        timeAt(withinDay(count)));
  }
}
