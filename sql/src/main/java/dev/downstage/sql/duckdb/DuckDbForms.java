package dev.downstage.sql.duckdb;

import dev.downstage.core.scalar.CastOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.TimeOperations;
import dev.downstage.core.type.TextGrammar;
import dev.downstage.core.type.TimeFormat;
import dev.downstage.core.type.Type;
import dev.downstage.sql.dialect.Dialect;
import dev.downstage.sql.dialect.Forms;
import dev.downstage.sql.dialect.StandardSql;
import dev.downstage.sql.tree.Sql;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Dates and conversions in DuckDB. */
final class DuckDbForms {
  private DuckDbForms() {}

  static void add(Forms forms, Dialect dialect) {
    addTimes(forms);
    DuckDbBits.add(forms);
    forms.add(
        CastOperations.CAST,
        (call, in) ->
            call.type().is(Type.Kind.UNDECLARED_DECIMAL)
                ? text(in.get(0), call.operandType(0))
                : StandardSql.cast(in.get(0), dialect.type(call.type())));
    forms.add(CastOperations.TO_TEXT, (call, in) -> text(in.get(0), call.operandType(0)));
    forms.add(CastOperations.PARSE, DuckDbForms::parse);
    forms.add(
        CastOperations.SETTLE,
        (call, in) ->
            new Sql.Case(
                List.of(
                    DuckDbText.matches(
                        in.get(0), TextGrammar.withinPlaces(((Type.Exact) call.type()).scale())),
                    tryCast(in.get(0), call.type()))));
  }

  private static Sql tryCast(Sql text, Type type) {
    return Sql.of("TRY_CAST({0} AS {1})", text, DuckDbDialect.typeOf(type));
  }

  /** TRY_CAST alone takes 1e2, 0x1F and 1_000 for integers, and 01/02/03 for a date. */
  private static Sql parse(Scalar.Call call, List<Sql> in) {
    Sql text = in.get(0);
    Type type = call.type();
    List<Sql> valid = new ArrayList<>(List.of(DuckDbText.matches(text, StandardSql.grammar(call))));
    Sql value = tryCast(type.isNumber() ? text : Sql.of("trim({0}, ' ')", text), type);
    if (type.isNumber()) {
      valid.add(Sql.of("strlen({0}) <= " + TextGrammar.LONGEST_NUMBER, text));
    }
    if (type.is(Type.Kind.DOUBLE)) {
      valid.add(Sql.of("(NOT isinf({0}) OR contains({1}, 'nf'))", value, text));
    }
    return new Sql.Case(List.of(Sql.and(valid), value));
  }

  static Sql text(Sql value, Type type) {
    if (type.is(Type.Kind.BINARY)) {
      return Sql.of("lower(hex({0}))", value);
    }
    // A decimal with no room for a whole digit is written as .5.
    return type instanceof Type.Decimal decimal && decimal.wholeDigits() == 0
        ? Sql.of("regexp_replace(CAST({0} AS VARCHAR), '0?[.]', '0.')", value)
        : Sql.of("CAST({0} AS VARCHAR)", value);
  }

  private static void addTimes(Forms forms) {
    Map.of(
            TimeOperations.YEAR,
            "year",
            TimeOperations.MONTH,
            "month",
            TimeOperations.DAY,
            "day",
            TimeOperations.DAY_OF_YEAR,
            "dayofyear",
            TimeOperations.WEEKDAY,
            "dayofweek",
            TimeOperations.HOUR,
            "hour",
            TimeOperations.MINUTE,
            "minute",
            TimeOperations.SECOND,
            "second")
        .forEach((operation, part) -> forms.add(operation, "CAST(" + part + "({0}) AS INTEGER)"));
    forms.add(TimeOperations.SINCE_MIDNIGHT, "epoch_us({0})");
    forms.add(TimeOperations.AFTER_MIDNIGHT, "TIME '00:00:00' + to_microseconds({0})");
    forms.add(TimeOperations.MONTH_START, "make_date({0}, {1}, 1)");
    forms.infix(TimeOperations.ADD_DAYS, "+", Sql.Binding.SUM);
    forms.infix(TimeOperations.AT_TIME, "+", Sql.Binding.SUM);
    forms.add(TimeOperations.DAYS_SINCE, "CAST({0} - {1} AS INTEGER)");
    forms.add(TimeOperations.ADD_MONTHS, "CAST({0} + to_months({1}) AS DATE)");
    forms.add(TimeOperations.CUT_FRACTION, DuckDbForms::cutFraction);
    forms.add(
        TimeOperations.FORMAT,
        (call, in) -> format(in.get(0), TimeFormat.parse((String) call.constant(1))));
  }

  private static Sql cutFraction(Scalar.Call call, List<Sql> in) {
    Sql step =
        Sql.token(BigInteger.TEN.pow(Type.MICROSECONDS - ((Type.Clock) call.type()).digits()));
    return Sql.of(
        "CASE WHEN microsecond({0}) % {1} > 0 THEN {0} - to_microseconds(microsecond({0}) % {1})"
            + " ELSE {0} END",
        in.get(0), step);
  }

  /** strftime() has a fraction of six digits only, so the text is made in pieces around one. */
  private static Sql format(Sql moment, TimeFormat format) {
    List<Sql> pieces = new ArrayList<>();
    StringBuilder pattern = new StringBuilder();
    for (TimeFormat.Part part : format.parts()) {
      pattern.append(
          part instanceof TimeFormat.Token token
              ? pattern(token)
              : ((TimeFormat.Literal) part).text().replace("%", "%%"));
      if (part instanceof TimeFormat.Token token
          && token.unit() == TimeFormat.Unit.FRACTION
          && token.width() < Type.MICROSECONDS) {
        pieces.add(
            Sql.of(
                "left(strftime({0}, {1}), {2})",
                moment,
                DuckDbDialect.string(pattern.toString()),
                Sql.token(token.width() - Type.MICROSECONDS)));
        pattern.setLength(0);
      }
    }
    if (!pattern.isEmpty()) {
      pieces.add(Sql.of("strftime({0}, {1})", moment, DuckDbDialect.string(pattern.toString())));
    }
    return pieces.size() == 1
        ? pieces.get(0)
        : new Sql.Infix("||", pieces, Sql.Binding.CONCATENATION);
  }

  private static String pattern(TimeFormat.Token token) {
    String number = token.width() == 0 ? "%-" : "%";
    return switch (token.unit()) {
      case YEAR -> "%Y";
      case YEAR_OF_CENTURY -> "%y";
      case MONTH -> number + "m";
      case SHORT_MONTH_NAME -> "%b";
      case MONTH_NAME -> "%B";
      case DAY -> number + "d";
      case DAY_OF_YEAR -> "%j";
      case WEEK -> "%V";
      case WEEKDAY -> "%u";
      case SHORT_WEEKDAY_NAME -> "%a";
      case WEEKDAY_NAME -> "%A";
      case HOUR -> number + "H";
      case HOUR_OF_TWELVE -> number + "I";
      case HALF_OF_DAY -> "%p";
      case MINUTE -> number + "M";
      case SECOND -> number + "S";
      case FRACTION -> "%f";
    };
  }
}
