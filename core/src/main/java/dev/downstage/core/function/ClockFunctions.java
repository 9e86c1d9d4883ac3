package dev.downstage.core.function;

import dev.downstage.core.compute.Conversions;
import dev.downstage.core.compute.ErrorCode;
import dev.downstage.core.compute.Moments;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.scalar.TimeOperations;
import dev.downstage.core.type.TimeZones;
import dev.downstage.core.type.Type;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;

/** Building times and timestamps, and arithmetic on them. */
final class ClockFunctions {
  private static final Scalar EPOCH =
      new Scalar.Constant(Type.TIMESTAMP, LocalDate.EPOCH.atStartOfDay());
  private static final Scalar SECOND = Scalars.whole(Moments.SECOND);

  static final List<Definition> ALL =
      List.of(
          Definition.of(
              "MicroSecondsFromTime(time)",
              "The fraction of the second, in microseconds.",
              "MicroSecondsFromTime('09:30:15.5')",
              in ->
                  Conversions.cast(
                      in.arithmetic().remainder(in.moments().sinceMidnight(in.time(0)), SECOND),
                      Type.INT32)),
          Definition.of(
              "MidnightSecondsFromTime(time)",
              "The seconds since midnight, as a double.",
              "MidnightSecondsFromTime('00:01:15.5')",
              in -> in.moments().seconds(in.moments().sinceMidnight(in.time(0)))),
          Definition.of(
              "TimeFromMidnightSeconds(seconds)",
              "The time so long after midnight. One outside the day is a row error.",
              "TimeFromMidnightSeconds(75.5)",
              in -> in.moments().afterMidnight(in.seconds(0))),
          Definition.of(
              "TimeFromComponents(hour, minute, second, microsecond)",
              "That time. One that does not exist is a row error.",
              "TimeFromComponents(9, 30, 15, 500000)",
              in ->
                  in.moments()
                      .timeFromComponents(small(in, 0), small(in, 1), small(in, 2), small(in, 3))),
          Definition.of(
              "TimeOffsetBySeconds(time, seconds)",
              "So many seconds later, going round the clock.",
              "TimeOffsetBySeconds('23:59:59', 2.5)",
              in -> in.moments().addToTime(in.time(0), in.seconds(1))),
          Definition.of(
              "TimeOffsetByComponents(time, hours, minutes, seconds)",
              "So much later, going round the clock.",
              "TimeOffsetByComponents('09:30:00', 2, -45, 0.5)",
              in -> in.moments().addToTime(in.time(0), duration(in, 1))),
          Definition.of(
              "TimestampFromDate(date, time)",
              "The same as TimestampFromDateTime.",
              "TimestampFromDate('2024-02-29', '09:30:00')",
              in -> in.moments().combine(in.date(0), in.time(1))),
          Definition.of(
              "TimestampFromTime(time, date)",
              "That time on that date.",
              "TimestampFromTime('09:30:00', '2024-02-29')",
              in -> in.moments().combine(in.date(1), in.time(0))),
          Definition.of(
              "TimestampFromTime2(time, timestamp)",
              "That time on the timestamp's date.",
              "TimestampFromTime2('18:00:00', '2024-02-29 09:30:00')",
              in -> in.moments().combine(Conversions.cast(in.timestamp(1), Type.DATE), in.time(0))),
          Definition.of(
              "TimestampOffsetBySeconds(timestamp, seconds)",
              "So many seconds later.",
              "TimestampOffsetBySeconds('2024-02-29 09:30:00', 86400.5)",
              in -> in.moments().addToTimestamp(in.timestamp(0), in.seconds(1))),
          Definition.of(
              "TimestampOffsetByComponents(timestamp, years, months, days, hours, minutes,"
                  + " seconds)",
              "Moves the date as DateOffsetByComponents does, and then adds the rest.",
              "TimestampOffsetByComponents('2024-02-29 09:30:00', 1, 0, 0, 2, 0, 0)",
              ClockFunctions::offset),
          Definition.of(
              "TimestampFromSecondsSince(seconds, [base])",
              "So many seconds after the base, which is the start of 1970 unless it is given.",
              "TimestampFromSecondsSince(90, '2024-02-29 09:30:00')",
              ClockFunctions::fromSeconds),
          Definition.of(
              "TimestampFromSecondsSince2(seconds, base)",
              "So many seconds after the base.",
              "TimestampFromSecondsSince2(-90, '2024-02-29 09:30:00')",
              ClockFunctions::fromSeconds),
          Definition.of(
              "SecondsSinceFromTimestamp(timestamp, base)",
              "The seconds from the base to the timestamp, as a double.",
              "SecondsSinceFromTimestamp('2024-02-29 09:30:00', '2024-02-29 09:00:00')",
              ClockFunctions::secondsSince),
          Definition.of(
              "SecondsSinceFromTimestamp2(timestamp, base)",
              "The same as SecondsSinceFromTimestamp.",
              "SecondsSinceFromTimestamp2('2024-02-29 09:30:00', '2024-02-29 10:00:00')",
              ClockFunctions::secondsSince),
          Definition.of(
              "TimestampFromTimet(seconds)",
              "The timestamp, in UTC, of a Unix time.",
              "TimestampFromTimet(1700000000)",
              ClockFunctions::fromSeconds),
          Definition.of(
              "TimetFromTimestamp(timestamp)",
              "The Unix time of the second that the timestamp is in.",
              "TimetFromTimestamp('2024-02-29 09:30:00')",
              in ->
                  in.arithmetic()
                      .subtract(wholeSeconds(in, in.timestamp(0)), wholeSeconds(in, EPOCH))),
          Definition.of(
              "ConvertTimeZone(year, month, day, hour, minute, second, from, to)",
              "That moment in another zone, as text. An abbreviation is a fixed offset. A region"
                  + " such as `Europe/Paris`, or a zone from a column, runs in the engine.",
              "ConvertTimeZone(2024, 2, 29, 22, 30, 0, 'PST', '+05:30')",
              ClockFunctions::convertZone));

  private ClockFunctions() {}

  private static Scalar small(Arguments in, int index) {
    return in.as(index, Type.INT32);
  }

  /** The microseconds in three arguments: hours, minutes and seconds. */
  private static Scalar duration(Arguments in, int first) {
    return in.moments()
        .microseconds(small(in, first), small(in, first + 1), in.convert(first + 2, in::numeric));
  }

  private static Scalar offset(Arguments in) {
    Scalar start = in.row().share(in.timestamp(0));
    Scalar date =
        in.dates()
            .offset(Conversions.cast(start, Type.DATE), small(in, 1), small(in, 2), in.whole(3));
    Scalar moved = in.apply(TimeOperations.AT_TIME, Type.TIMESTAMP, date, in.dates().timeOf(start));
    return in.moments().addToTimestamp(moved, duration(in, 4));
  }

  private static Scalar fromSeconds(Arguments in) {
    Scalar microseconds = in.seconds(0);
    return in.moments().addToTimestamp(in.has(1) ? in.timestamp(1) : EPOCH, microseconds);
  }

  private static Scalar secondsSince(Arguments in) {
    Moments moments = in.moments();
    return moments.seconds(
        in.arithmetic()
            .subtract(moments.sinceStart(in.timestamp(0)), moments.sinceStart(in.timestamp(1))));
  }

  private static Scalar wholeSeconds(Arguments in, Scalar timestamp) {
    return in.arithmetic().wholeQuotient(in.moments().sinceStart(timestamp), SECOND);
  }

  private static Scalar convertZone(Arguments in) {
    Scalar date = in.dates().fromComponents(small(in, 0), small(in, 1), small(in, 2));
    Scalar time =
        in.moments().timeFromComponents(small(in, 3), small(in, 4), small(in, 5), Scalars.whole(0));
    Scalar moment = in.row().share(in.apply(TimeOperations.AT_TIME, Type.TIMESTAMP, date, time));
    Scalar from = in.row().share(in.text(6));
    Scalar to = in.row().share(in.text(7));
    Optional<Integer> fromOffset = secondsEast(in, 6, from);
    Optional<Integer> toOffset = secondsEast(in, 7, to);
    if (fromOffset.isPresent() && toOffset.isPresent()) {
      Scalar shift = Scalars.whole((toOffset.get() - fromOffset.get()) * Moments.SECOND);
      return in.conversions().text(in.moments().addToTimestamp(moment, shift));
    }
    Scalar sample =
        Scalars.concatenate(
            List.of(
                in.conversions().text(moment),
                Scalars.text(" from "),
                from,
                Scalars.text(" to "),
                to));
    Scalar changed =
        in.row()
            .requireResult(
                sample,
                in.apply(TimeOperations.CHANGE_ZONE, Type.TIMESTAMP, moment, from, to),
                ErrorCode.INVALID_VALUE,
                "there is no such time zone, or its clocks skipped that time");
    return in.conversions().text(in.dates().inCalendar(changed));
  }

  /** The offset of a constant zone whose clocks never change. */
  private static Optional<Integer> secondsEast(Arguments in, int index, Scalar zone) {
    return Scalars.valueOf(zone)
        .map(String.class::cast)
        .map(
            name ->
                TimeZones.named(name)
                    .orElseThrow(
                        () ->
                            in.problem(
                                index,
                                "no time zone " + Names.cite(name),
                                "write it like UTC, EST, +05:30 or Europe/Paris")))
        .filter(ZoneOffset.class::isInstance)
        .map(offset -> ((ZoneOffset) offset).getTotalSeconds());
  }
}
