package dev.downstage.sql.mariadb;

import dev.downstage.core.scalar.CastOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.type.TextGrammar;
import dev.downstage.core.type.Type;
import dev.downstage.sql.dialect.Forms;
import dev.downstage.sql.dialect.Refusal;
import dev.downstage.sql.dialect.StandardSql;
import dev.downstage.sql.tree.Sql;
import java.util.List;

/** Casts in MariaDB. A bad one gives a nearby value, so each is tested first. */
final class MariaDbConversions {
  private MariaDbConversions() {}

  static void add(Forms forms) {
    forms.add(CastOperations.CAST, MariaDbConversions::convert);
    forms.add(CastOperations.TO_TEXT, (call, in) -> text(in.get(0), call.operandType(0)));
    forms.add(CastOperations.PARSE, MariaDbConversions::parse);
    forms.add(
        CastOperations.SETTLE,
        (call, in) ->
            new Sql.Case(
                List.of(
                    MariaDbPatterns.matches(
                        in.get(0), TextGrammar.withinPlaces(((Type.Exact) call.type()).scale())),
                    number(in.get(0), (Type.Exact) call.type()))));
  }

  static Sql cast(Sql value, Type type) {
    return switch (type.kind()) {
      case BOOLEAN, INTEGER -> Sql.of("CAST({0} AS SIGNED)", value);
      case FLOAT -> Sql.of("CAST(CAST({0} AS FLOAT) AS DOUBLE)", value);
      // In a stored view the cast alone would have the character set's default collation.
      case TEXT, UNDECLARED_DECIMAL, NULL ->
          Sql.of("(CAST({0} AS CHAR) COLLATE " + MariaDbDialect.COLLATION + ")", value);
      case BINARY -> Sql.of("CAST({0} AS BINARY)", value);
      case DECIMAL, DOUBLE, DATE, TIME, TIMESTAMP, TIMESTAMPTZ ->
          StandardSql.cast(value, MariaDbDefinitions.workType(type));
    };
  }

  private static Sql convert(Scalar.Call call, List<Sql> in) {
    Type from = call.operandType(0);
    if (call.type().is(Type.Kind.UNDECLARED_DECIMAL)) {
      return text(in.get(0), from);
    }
    boolean heldAlike =
        (from instanceof Type.Int && call.type() instanceof Type.Int)
            || (from.isApproximate() && call.type().is(Type.Kind.DOUBLE));
    return heldAlike ? in.get(0) : cast(in.get(0), call.type());
  }

  private static Sql text(Sql value, Type type) {
    String second = "trim(TRAILING '.' FROM trim(TRAILING '0' FROM {0}))";
    return switch (type.kind()) {
      case BOOLEAN -> Sql.of("elt({0} + 1, 'false', 'true')", value);
      case BINARY -> Sql.of("lower(hex({0}))", value);
      case TIME, TIMESTAMP -> Sql.of(second, cast(cast(value, type), Type.STRING));
      case TIMESTAMPTZ ->
          Sql.of("concat(" + second + ", '+00')", cast(cast(value, type), Type.STRING));
      // The server's idea of an expression's places need not be the flow's.
      case DECIMAL ->
          cast(
              Sql.of(
                  "CAST({0} AS DECIMAL(65, {1}))", value, Sql.token(((Type.Exact) type).scale())),
              Type.STRING);
      case INTEGER, DATE, FLOAT, DOUBLE, TEXT, UNDECLARED_DECIMAL, NULL -> cast(value, Type.STRING);
    };
  }

  private static Sql parse(Scalar.Call call, List<Sql> in) {
    Type type = call.type();
    if (type.isApproximate()) {
      throw new Refusal(
          "MariaDB has no NaN or infinity, which the text may spell",
          "convert the text to a decimal first");
    }
    if (type.is(Type.Kind.TIMESTAMPTZ)) {
      throw new Refusal(
          "MariaDB cannot hold a date outside the years 1 to 9999, to which an offset may lead",
          "convert the text to a timestamp with no zone");
    }
    Sql text = in.get(0);
    Sql valid = MariaDbPatterns.matches(text, StandardSql.grammar(call));
    Sql bare = Sql.of("trim({0})", text);
    if (type instanceof Type.Exact exact) {
      Sql isShort = Sql.of("char_length({0}) <= " + TextGrammar.LONGEST_NUMBER, text);
      return new Sql.Case(List.of(Sql.and(List.of(valid, isShort)), number(bare, exact)));
    }
    if (type.is(Type.Kind.BOOLEAN)) {
      return new Sql.Case(List.of(valid, Sql.of("lower({0}) IN ('1', 'true')", bare)));
    }
    return new Sql.Case(List.of(valid, cast(bare, type)));
  }

  /**
   * Text that is a decimal, or NULL if it does not fit. The cast reads only 81 digits, leading
   * zeros among them, so it is given just those that decide the value.
   */
  private static Sql number(Sql text, Type.Exact type) {
    String whole = "\\A([+-]?)0*([0-9]{0," + type.wholeDigits() + "})";
    Sql digits =
        Sql.of(
            "regexp_replace({0}, {1}, {2})",
            text,
            MariaDbDialect.string(whole + "(?:[.]([0-9]{0," + (type.scale() + 1) + "})[0-9]*)?\\z"),
            MariaDbDialect.string("\\10\\2.\\30"));
    Sql rounded = Sql.of("CAST({0} AS DECIMAL(65, {1}))", digits, Sql.token(type.scale()));
    Sql fits =
        Sql.of(
            "{0} BETWEEN {1} AND {2}",
            rounded,
            Sql.token(type.smallest().toPlainString()),
            Sql.token(type.largest().toPlainString()));
    return new Sql.Case(
        List.of(
            Sql.of("{0} REGEXP {1}", text, MariaDbDialect.string(whole + "([.]|\\z)")),
            new Sql.Case(List.of(fits, cast(rounded, type)))));
  }
}
