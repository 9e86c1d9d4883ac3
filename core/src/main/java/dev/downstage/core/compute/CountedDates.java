package dev.downstage.core.compute;

import dev.downstage.core.scalar.CastOperations;
import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.Operation;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.scalar.TimeOperations;
import dev.downstage.core.type.Type;
import java.util.List;

/**
 * Dates that are given by counting days or weeks into a year. Everything here is text: digits come
 * in, and the standard form of the date goes out, or NULL if the year has no such day.
 */
final class CountedDates {
  private final Computation row;
  private final Arithmetic arithmetic;
  private final Scalar year;

  CountedDates(Computation row, Scalar year) {
    this.row = row;
    this.arithmetic = new Arithmetic(row);
    this.year = year;
  }

  Scalar byDay(Scalar dayOfYear) {
    Scalar day = number(dayOfYear);
    Scalar date = plus(january("01"), arithmetic.subtract(day, Scalars.whole(1)));
    return textIf(part(TimeOperations.DAY_OF_YEAR, date), day, date);
  }

  /** By ISO 8601: week 1 holds 4 January, and a week belongs to the year of its Thursday. */
  Scalar byWeek(Scalar week, Scalar weekday) {
    Scalar fourth = january("04");
    Scalar sinceMonday =
        arithmetic.remainder(
            arithmetic.add(part(TimeOperations.WEEKDAY, fourth), Scalars.whole(6)),
            Scalars.whole(7));
    Scalar weeksBefore = arithmetic.subtract(number(week), Scalars.whole(1));
    Scalar monday =
        plus(
            fourth,
            arithmetic.subtract(arithmetic.multiply(weeksBefore, Scalars.whole(7)), sinceMonday));
    return textIf(
        part(TimeOperations.YEAR, plus(monday, Scalars.whole(3))),
        part(TimeOperations.YEAR, fourth),
        plus(monday, arithmetic.subtract(number(weekday), Scalars.whole(1))));
  }

  private Scalar january(String day) {
    return row.share(
        row.apply(
            CastOperations.PARSE,
            Type.DATE,
            Scalars.concatenate(List.of(year, Scalars.text("-01-" + day)))));
  }

  private Scalar number(Scalar digits) {
    return row.share(row.apply(CastOperations.PARSE, Type.INT32, digits));
  }

  /** NULL outside the calendar, where not every database has dates. */
  private Scalar plus(Scalar date, Scalar count) {
    Scalar days = row.share(Conversions.cast(count, Type.INT32));
    Scalar moved = row.apply(TimeOperations.ADD_DAYS, Type.DATE, date, days);
    return row.share(Scalars.only(new Dates(row).staysInCalendar(date, days), moved));
  }

  private Scalar part(Operation part, Scalar date) {
    return row.apply(part, Type.INT32, date);
  }

  private Scalar textIf(Scalar found, Scalar expected, Scalar date) {
    return Scalars.only(
        Scalars.test(LogicOperations.EQUAL, found, expected), new Conversions(row).text(date));
  }
}
