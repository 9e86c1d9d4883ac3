package dev.downstage.core.compute;

import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.Operation;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.scalar.TimeOperations;
import dev.downstage.core.type.Type;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** Date arithmetic. An operand or a result outside the years 1 to 9999 is a failure. */
public final class Dates {
  static final Scalar FIRST = new Scalar.Constant(Type.DATE, LocalDate.of(1, 1, 1));
  static final Scalar LAST = new Scalar.Constant(Type.DATE, LocalDate.of(9999, 12, 31));
  static final String OUTSIDE = "the date is outside the years 1 to 9999";

  private final Computation row;
  private final Conversions conversions;
  private final Arithmetic arithmetic;

  public Dates(Computation row) {
    this.row = row;
    this.conversions = new Conversions(row);
    this.arithmetic = new Arithmetic(row);
  }

  /**
   * The date or timestamp, fit to be taken apart. Databases agree on nothing outside the calendar:
   * the year of infinity is an error in PostgreSQL and NULL in DuckDB, and only one has a year 0.
   */
  public Scalar inCalendar(Scalar value) {
    Scalar shared = row.share(value);
    Scalar day = row.share(Conversions.cast(shared, Type.DATE));
    return row.require(
        Conversions.between(day, FIRST, LAST),
        () -> shared,
        shared.type(),
        ErrorCode.OUT_OF_RANGE,
        OUTSIDE,
        shared);
  }

  /** The year, the month or the like. */
  public Scalar part(Operation part, Scalar date) {
    return row.apply(part, Type.INT32, inCalendar(date));
  }

  public Scalar timeOf(Scalar timestamp) {
    return Conversions.cast(inCalendar(timestamp), Type.TIME);
  }

  public Scalar daysSince(Scalar date, Scalar base) {
    return difference(inCalendar(date), inCalendar(base));
  }

  private Scalar difference(Scalar date, Scalar base) {
    return row.apply(TimeOperations.DAYS_SINCE, Type.INT32, date, base);
  }

  /** A count of days or months. One past 32 bits leaves the calendar from any date. */
  private Scalar steps(Scalar count) {
    return row.share(conversions.assign(conversions.whole(count), Type.INT32));
  }

  public Scalar subtractDays(Scalar date, Scalar count) {
    return addDays(date, arithmetic.negate(steps(count)));
  }

  public Scalar addDays(Scalar date, Scalar count) {
    Scalar start = row.share(inCalendar(date));
    Scalar days = steps(count);
    return row.require(
        staysInCalendar(start, days),
        () -> row.apply(TimeOperations.ADD_DAYS, Type.DATE, start, days),
        Type.DATE,
        ErrorCode.OUT_OF_RANGE,
        OUTSIDE,
        start);
  }

  Scalar staysInCalendar(Scalar start, Scalar days) {
    return Conversions.between(days, difference(FIRST, start), difference(LAST, start));
  }

  public Scalar addMonths(Scalar date, Scalar count) {
    Scalar start = row.share(inCalendar(date));
    Scalar months = steps(count);
    if (Scalars.valueOf(months).equals(Optional.of(0L))) {
      return start;
    }
    Scalar sinceYearZero =
        arithmetic.add(
            arithmetic.multiply(
                row.apply(TimeOperations.YEAR, Type.INT32, start), Scalars.whole(12)),
            arithmetic.add(row.apply(TimeOperations.MONTH, Type.INT32, start), months));
    Scalar fits =
        Conversions.between(row.share(sinceYearZero), Scalars.whole(13), Scalars.whole(120_000));
    return row.require(
        fits,
        () -> row.apply(TimeOperations.ADD_MONTHS, Type.DATE, start, months),
        Type.DATE,
        ErrorCode.OUT_OF_RANGE,
        OUTSIDE,
        start);
  }

  /** The years and the months first, as one step, and then the days. */
  public Scalar offset(Scalar date, Scalar years, Scalar months, Scalar days) {
    Scalar allMonths = arithmetic.add(arithmetic.multiply(years, Scalars.whole(12)), months);
    return addDays(addMonths(date, allMonths), days);
  }

  public Scalar fromComponents(Scalar yearValue, Scalar monthValue, Scalar dayValue) {
    Scalar year = row.share(yearValue);
    Scalar month = row.share(monthValue);
    Scalar day = row.share(dayValue);
    Scalar sample =
        Scalars.concatenate(
            List.of(
                conversions.text(year),
                Scalars.text("-"),
                conversions.text(month),
                Scalars.text("-"),
                conversions.text(day)));
    Scalar inRange = Scalars.and(within(year, 9999), within(month, 12), within(day, 31));
    Scalar rolled =
        row.share(
            Scalars.isNeverTrue(inRange)
                ? Scalars.nullOf(Type.DATE)
                : Scalars.only(
                    inRange,
                    Scalars.call(
                        TimeOperations.ADD_DAYS,
                        Type.DATE,
                        monthStart(year, month, inRange),
                        daysIn(day, inRange))));
    // A day that the month lacks has rolled into the next.
    Scalar valid =
        Scalars.test(LogicOperations.EQUAL, row.apply(TimeOperations.DAY, Type.INT32, rolled), day);
    return row.requireResult(
        sample, Scalars.only(valid, rolled), ErrorCode.INVALID_VALUE, "there is no such date");
  }

  private Scalar monthStart(Scalar year, Scalar month, Scalar inRange) {
    return row.share(
        Scalars.only(inRange, Scalars.call(TimeOperations.MONTH_START, Type.DATE, year, month)));
  }

  private Scalar daysIn(Scalar day, Scalar inRange) {
    return row.share(
        Scalars.only(
            inRange, Conversions.cast(arithmetic.subtract(day, Scalars.whole(1)), Type.INT32)));
  }

  private static Scalar within(Scalar value, int highest) {
    return Conversions.between(value, Scalars.whole(1), Scalars.whole(highest));
  }
}
