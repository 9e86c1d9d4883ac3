package dev.downstage.sql.mariadb;

import dev.downstage.core.scalar.TimeOperations;
import dev.downstage.core.type.TimeFormat;
import dev.downstage.core.type.Type;
import dev.downstage.sql.dialect.Forms;
import dev.downstage.sql.tree.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Dates and times in MariaDB. */
final class MariaDbTimes {
  private MariaDbTimes() {}

  static void add(Forms forms) {
    Map.of(
            TimeOperations.YEAR, "year",
            TimeOperations.MONTH, "month",
            TimeOperations.DAY, "dayofmonth",
            TimeOperations.DAY_OF_YEAR, "dayofyear",
            TimeOperations.HOUR, "hour",
            TimeOperations.MINUTE, "minute",
            TimeOperations.SECOND, "second")
        .forEach((operation, part) -> forms.add(operation, "CAST(" + part + "({0}) AS SIGNED)"));
    forms.add(TimeOperations.WEEKDAY, "(CAST(dayofweek({0}) AS SIGNED) - 1)");
    forms.add(TimeOperations.SINCE_MIDNIGHT, "CAST(time_to_sec({0}) * 1000000 AS SIGNED)");
    forms.add(TimeOperations.AFTER_MIDNIGHT, "sec_to_time({0} * 0.000001)");
    // makedate() takes the year 1 for 2001.
    forms.add(
        TimeOperations.MONTH_START, "(DATE '0001-01-01' + INTERVAL (12 * {0} + {1} - 13) MONTH)");
    forms.add(TimeOperations.ADD_DAYS, "({0} + INTERVAL {1} DAY)");
    forms.add(TimeOperations.ADD_MONTHS, "({0} + INTERVAL {1} MONTH)");
    forms.add(TimeOperations.DAYS_SINCE, "datediff({0}, {1})");
    // Unlike timestamp(), this warns of a result past the year 9999.
    forms.add(
        TimeOperations.AT_TIME,
        "(CAST({0} AS DATETIME(6)) + INTERVAL CAST(time_to_sec({1}) * 1000000 AS SIGNED)"
            + " MICROSECOND)");
    forms.add(
        TimeOperations.CUT_FRACTION,
        (call, in) ->
            Sql.of(
                "CAST({0} AS " + (call.type().isTimestamp() ? "DATETIME" : "TIME") + "({1}))",
                in.get(0),
                Sql.token(((Type.Clock) call.type()).digits())));
    forms.add(
        TimeOperations.FORMAT,
        (call, in) -> format(in.get(0), TimeFormat.parse((String) call.constant(1))));
  }

  /** Tokens that date_format() lacks stand between its calls. */
  private static Sql format(Sql moment, TimeFormat format) {
    List<Sql> pieces = new ArrayList<>();
    StringBuilder pattern = new StringBuilder();
    Runnable flush =
        () -> {
          if (!pattern.isEmpty()) {
            pieces.add(
                Sql.of("date_format({0}, {1})", moment, MariaDbDialect.string(pattern.toString())));
            pattern.setLength(0);
          }
        };
    for (TimeFormat.Part part : format.parts()) {
      if (!(part instanceof TimeFormat.Token token)) {
        pattern.append(((TimeFormat.Literal) part).text().replace("%", "%%"));
      } else if (form(token).startsWith("%")) {
        pattern.append(form(token));
      } else {
        flush.run();
        pieces.add(Sql.of(form(token), moment));
      }
    }
    flush.run();
    return pieces.size() == 1
            && pieces.get(0) instanceof Sql.Form only
            && only.pieces().get(0).startsWith("date_format")
        ? only
        : Sql.of("concat({0})", Sql.list(pieces));
  }

  /** A code of date_format(), or else an expression. */
  private static String form(TimeFormat.Token token) {
    boolean bare = token.width() == 0;
    return switch (token.unit()) {
      case YEAR -> "%Y";
      case YEAR_OF_CENTURY -> "%y";
      case MONTH -> bare ? "%c" : "%m";
      case SHORT_MONTH_NAME -> "%b";
      case MONTH_NAME -> "%M";
      case DAY -> bare ? "%e" : "%d";
      case DAY_OF_YEAR -> "%j";
      case WEEK -> "%v";
      case WEEKDAY -> "(weekday({0}) + 1)";
      case SHORT_WEEKDAY_NAME -> "%a";
      case WEEKDAY_NAME -> "%W";
      case HOUR -> bare ? "%k" : "%H";
      case HOUR_OF_TWELVE -> bare ? "%l" : "%h";
      case HALF_OF_DAY -> "%p";
      case MINUTE -> bare ? "minute({0})" : "%i";
      case SECOND -> bare ? "second({0})" : "%s";
      case FRACTION -> "left(date_format({0}, '%f'), " + token.width() + ")";
    };
  }
}
