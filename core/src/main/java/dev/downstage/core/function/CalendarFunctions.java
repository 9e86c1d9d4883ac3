package dev.downstage.core.function;

import dev.downstage.core.compute.Arithmetic;
import dev.downstage.core.compute.Conversions;
import dev.downstage.core.compute.ErrorCode;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.scalar.TimeOperations;
import dev.downstage.core.type.Type;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;

/** Lengths of months and years, Julian days, and finding a day of the week. */
final class CalendarFunctions {
  private static final Scalar EPOCH = new Scalar.Constant(Type.DATE, LocalDate.EPOCH);
  private static final Scalar JULIAN_EPOCH = Scalars.whole(2_440_588);

  static final List<Definition> ALL =
      List.of(
          Definition.of(
              "DateFromDaysSince2(days, base)",
              "So many days after the base.",
              "DateFromDaysSince2(-1, '2024-03-01')",
              in -> in.dates().addDays(in.date(1), in.whole(0))),
          Definition.of(
              "DaysSinceFromDate2(date, base)",
              "The same as DaysSinceFromDate.",
              "DaysSinceFromDate2('2024-03-01', '2024-02-28')",
              in -> in.dates().daysSince(in.date(0), in.date(1))),
          Definition.of(
              "DaysInMonth(date)",
              "The number of days in the date's month.",
              "DaysInMonth('2024-02-10')",
              CalendarFunctions::daysInMonth),
          Definition.of(
              "DaysInYear(date)",
              "The number of days in the date's year.",
              "DaysInYear('2024-02-10')",
              CalendarFunctions::daysInYear),
          Definition.of(
              "JulianDayFromDate(date)",
              "The Julian day number.",
              "JulianDayFromDate('2000-01-01')",
              in ->
                  Conversions.cast(
                      in.arithmetic().add(in.dates().daysSince(in.date(0), EPOCH), JULIAN_EPOCH),
                      Type.INT32)),
          Definition.of(
              "DateFromJulianDay(number)",
              "The date of a Julian day number.",
              "DateFromJulianDay(2451545)",
              in ->
                  in.dates()
                      .addDays(
                          EPOCH, in.arithmetic().subtract(in.as(0, Type.INT32), JULIAN_EPOCH))),
          Definition.of(
              "NextWeekdayFromDate(date, day)",
              "The first such day of the week on or after the date.",
              "NextWeekdayFromDate('2024-02-29', 'mon')",
              in -> nth(in, Scalars.whole(1))),
          Definition.of(
              "PreviousWeekdayFromDate(date, day)",
              "The last such day of the week on or before the date.",
              "PreviousWeekdayFromDate('2024-02-29', 'monday')",
              in -> nth(in, Scalars.whole(-1))),
          Definition.of(
              "NthWeekdayFromDate(date, day, count)",
              "Counts such days of the week from the date, itself included; backwards if the count"
                  + " is negative. A count of 0 is a row error.",
              "NthWeekdayFromDate('2024-02-01', 'mon', 2)",
              in -> nth(in, in.as(2, Type.INT32))),
          Definition.refused(
              "YearweekFromDate(date)",
              "DataStage's numbering of weeks is not documented, and is not ISO 8601's; for that,"
                  + " use DateToString(date, '%WW')"),
          Definition.refused(
              "ConvertDatum(text, format)",
              "its formats are not documented; use StringToDate and DateToString"));

  private CalendarFunctions() {}

  static DayOfWeek dayNamed(Arguments in, int index) {
    String name = Names.fold(in.constantText(index));
    return Arrays.stream(DayOfWeek.values())
        .filter(day -> name.equals(Names.of(day)) || name.equals(Names.of(day).substring(0, 3)))
        .findFirst()
        .orElseThrow(
            () ->
                in.problem(
                    index,
                    Names.cite(name) + " is not a day of the week",
                    "write it like \"monday\" or \"mon\""));
  }

  /**
   * The 32nd day from the start of a month is in the next, by as many days as the month is short.
   */
  private static Scalar daysInMonth(Arguments in) {
    Scalar date = in.row().share(in.dates().inCalendar(in.date(0)));
    // The calendar repeats every 400 years, and a year early in it has a month after its December.
    Scalar year =
        in.arithmetic()
            .add(
                in.arithmetic()
                    .remainder(in.apply(TimeOperations.YEAR, Type.INT32, date), Scalars.whole(400)),
                Scalars.whole(2000));
    Scalar start =
        in.apply(
            TimeOperations.MONTH_START,
            Type.DATE,
            Conversions.cast(year, Type.INT32),
            in.apply(TimeOperations.MONTH, Type.INT32, date));
    Scalar later = in.apply(TimeOperations.ADD_DAYS, Type.DATE, start, Scalars.whole(31));
    return Conversions.cast(
        in.arithmetic()
            .subtract(Scalars.whole(32), in.apply(TimeOperations.DAY, Type.INT32, later)),
        Type.INT32);
  }

  private static Scalar daysInYear(Arguments in) {
    Scalar year = in.dates().part(TimeOperations.YEAR, in.date(0));
    Scalar december = in.apply(TimeOperations.MONTH_START, Type.DATE, year, Scalars.whole(12));
    return in.apply(
        TimeOperations.DAY_OF_YEAR,
        Type.INT32,
        in.apply(TimeOperations.ADD_DAYS, Type.DATE, december, Scalars.whole(30)));
  }

  private static Scalar nth(Arguments in, Scalar given) {
    Arithmetic arithmetic = in.arithmetic();
    Scalar date = in.row().share(in.date(0));
    int wanted = dayNamed(in, 1).getValue();
    Scalar count =
        in.conversions()
            .checked(
                given,
                value -> Scalars.test(LogicOperations.NOT_EQUAL, value, Scalars.whole(0)),
                ErrorCode.INVALID_VALUE,
                "weekdays are counted from 1 or from -1");
    Scalar week = Scalars.whole(7);
    Scalar ahead =
        in.row()
            .share(
                arithmetic.remainder(
                    arithmetic.subtract(
                        Scalars.whole(wanted + 7L), in.dates().part(TimeOperations.WEEKDAY, date)),
                    week));
    // A date on the day itself is the first in both directions.
    Scalar counted =
        Scalars.choose(
            List.of(
                new Scalar.When(
                    Scalars.test(LogicOperations.GREATER, count, Scalars.whole(0)),
                    Scalars.whole(-1)),
                new Scalar.When(
                    Scalars.test(LogicOperations.EQUAL, ahead, Scalars.whole(0)),
                    Scalars.whole(1))),
            Scalars.whole(0));
    return in.dates()
        .addDays(
            date, arithmetic.add(ahead, arithmetic.multiply(arithmetic.add(count, counted), week)));
  }
}
