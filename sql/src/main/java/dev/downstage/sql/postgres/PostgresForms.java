package dev.downstage.sql.postgres;

import dev.downstage.core.scalar.NumberOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.TextOperations;
import dev.downstage.core.scalar.TimeOperations;
import dev.downstage.core.type.TimeFormat;
import dev.downstage.core.type.Type;
import dev.downstage.sql.dialect.Dialect;
import dev.downstage.sql.dialect.Forms;
import dev.downstage.sql.dialect.StandardSql;
import dev.downstage.sql.tree.Sql;
import dev.downstage.sql.tree.Template;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;

/** Arithmetic and dates in PostgreSQL. */
final class PostgresForms {
  private PostgresForms() {}

  static void add(Forms forms, Dialect dialect) {
    addNumbers(forms);
    addTimes(forms, dialect);
    PostgresBits.add(forms);
    // These mean the same in any encoding.
    forms.infix(TextOperations.CONCATENATE, "||", Sql.Binding.CONCATENATION);
  }

  private static void addNumbers(Forms forms) {
    forms.infix(NumberOperations.ADD, "+", Sql.Binding.SUM);
    forms.infix(NumberOperations.SUBTRACT, "-", Sql.Binding.SUM);
    forms.infix(NumberOperations.MULTIPLY, "*", Sql.Binding.PRODUCT);
    forms.infix(NumberOperations.REMAINDER, "%", Sql.Binding.PRODUCT);
    forms.infix(NumberOperations.DOUBLE_ADD, "+", Sql.Binding.SUM);
    forms.infix(NumberOperations.DOUBLE_SUBTRACT, "-", Sql.Binding.SUM);
    forms.infix(NumberOperations.DOUBLE_MULTIPLY, "*", Sql.Binding.PRODUCT);
    forms.infix(NumberOperations.DOUBLE_DIVIDE, "/", Sql.Binding.PRODUCT);
    forms.add(
        NumberOperations.ROUNDED_MULTIPLY,
        (call, in) ->
            Sql.of("round({0} * {1}, {2})", in.get(0), in.get(1), StandardSql.scale(call)));
    forms.add(
        NumberOperations.QUOTIENT,
        (call, in) ->
            call.type() instanceof Type.Int
                ? new Sql.Infix("/", in, Sql.Binding.PRODUCT)
                : Template.fill("div({0}, {1})", in));
    forms.add(NumberOperations.DIVIDE, PostgresForms::divide);
    forms.add(NumberOperations.NEGATE, "-{0}");
    forms.add(NumberOperations.ABSOLUTE, "abs({0})");
    // round() takes a double's half to the even side: 2.5 gives 2.
    forms.add(
        NumberOperations.ROUND,
        (call, in) ->
            call.type().isApproximate()
                ? Template.fill(
                    "CASE WHEN abs({0} - trunc({0})) = 0.5 THEN trunc({0}) + sign({0}) ELSE"
                        + " round({0}) END",
                    in)
                : Sql.of("round({0}, {1})", in.get(0), StandardSql.scale(call)));
    forms.add(
        NumberOperations.TRUNCATE,
        (call, in) ->
            call.type().isApproximate()
                ? Template.fill("trunc({0})", in)
                : Sql.of("trunc({0}, {1})", in.get(0), StandardSql.scale(call)));
    forms.add(NumberOperations.FLOOR, "floor({0})");
    forms.add(NumberOperations.CEILING, "ceil({0})");
    forms.add(NumberOperations.POWER, "power({0}, {1})");
    StandardSql.addElementaryFunctions(forms);
  }

  /**
   * {@code /} keeps only about 16 digits: 1000000000000001 / 3 ends in .6667. Cutting the quotient
   * one place further than it is rounded to is exact.
   */
  private static Sql divide(Scalar.Call call, List<Sql> in) {
    int places = ((Type.Exact) call.type()).scale() + 1;
    return Sql.of(
        "round(div({0} * {2}, {1}) * {3}, {4})",
        in.get(0),
        in.get(1),
        Sql.token("1e" + places),
        Sql.token("1e-" + places),
        StandardSql.scale(call));
  }

  private static void addTimes(Forms forms, Dialect dialect) {
    Map.of(
            TimeOperations.YEAR,
            "YEAR",
            TimeOperations.MONTH,
            "MONTH",
            TimeOperations.DAY,
            "DAY",
            TimeOperations.DAY_OF_YEAR,
            "DOY",
            TimeOperations.WEEKDAY,
            "DOW",
            TimeOperations.HOUR,
            "HOUR",
            TimeOperations.MINUTE,
            "MINUTE")
        .forEach(
            (operation, part) ->
                forms.add(operation, "CAST(EXTRACT(" + part + " FROM {0}) AS integer)"));
    forms.add(TimeOperations.SECOND, "CAST(floor(EXTRACT(SECOND FROM {0})) AS integer)");
    forms.add(TimeOperations.SINCE_MIDNIGHT, "CAST(EXTRACT(EPOCH FROM {0}) * 1000000 AS bigint)");
    forms.add(TimeOperations.AFTER_MIDNIGHT, "TIME '00:00:00' + {0} * INTERVAL '1 microsecond'");
    forms.add(TimeOperations.MONTH_START, "make_date({0}, {1}, 1)");
    forms.infix(TimeOperations.ADD_DAYS, "+", Sql.Binding.SUM);
    forms.infix(TimeOperations.DAYS_SINCE, "-", Sql.Binding.SUM);
    forms.infix(TimeOperations.AT_TIME, "+", Sql.Binding.SUM);
    forms.add(TimeOperations.ADD_MONTHS, "CAST({0} + make_interval(months => {1}) AS date)");
    forms.add(TimeOperations.CUT_FRACTION, PostgresForms::cutFraction);
    forms.add(
        TimeOperations.FORMAT,
        (call, in) ->
            Sql.of(
                "to_char({0}, {1})",
                in.get(0),
                dialect.literal(
                    new Scalar.Constant(
                        Type.STRING, pattern(TimeFormat.parse((String) call.constant(1)))))));
  }

  /** A cast to timestamp(n) would round. Infinity and 24:00 have nothing to cut. */
  private static Sql cutFraction(Scalar.Call call, List<Sql> in) {
    Sql step =
        Sql.token(BigInteger.TEN.pow(Type.MICROSECONDS - ((Type.Clock) call.type()).digits()));
    Sql excess = Sql.of("CAST(EXTRACT(MICROSECONDS FROM {0}) AS bigint) % {1}", in.get(0), step);
    return Sql.of(
        "CASE WHEN {1} > 0 THEN {0} - {1} * INTERVAL '1 microsecond' ELSE {0} END",
        in.get(0), excess);
  }

  private static String pattern(TimeFormat format) {
    StringBuilder pattern = new StringBuilder();
    boolean afterToken = false;
    for (TimeFormat.Part part : format.parts()) {
      if (part instanceof TimeFormat.Token token) {
        pattern
            .append(afterToken ? "\"\"" : "")
            .append(token.width() == 0 ? "FM" : "")
            .append(pattern(token));
      } else {
        String text = ((TimeFormat.Literal) part).text();
        pattern.append(
            text.matches("[-/.:, ]*") ? text : '"' + text.replaceAll("[\"\\\\]", "\\\\$0") + '"');
      }
      afterToken = part instanceof TimeFormat.Token;
    }
    return pattern.toString();
  }

  private static String pattern(TimeFormat.Token token) {
    return switch (token.unit()) {
      case YEAR -> "YYYY";
      case YEAR_OF_CENTURY -> "YY";
      case MONTH -> "MM";
      case SHORT_MONTH_NAME -> "Mon";
      case MONTH_NAME -> "Month";
      case DAY -> "DD";
      case DAY_OF_YEAR -> "DDD";
      case WEEK -> "IW";
      case WEEKDAY -> "ID";
      case SHORT_WEEKDAY_NAME -> "Dy";
      case WEEKDAY_NAME -> "Day";
      case HOUR -> "HH24";
      case HOUR_OF_TWELVE -> "HH12";
      case HALF_OF_DAY -> "AM";
      case MINUTE -> "MI";
      case SECOND -> "SS";
      case FRACTION -> "FF" + token.width();
    };
  }
}
