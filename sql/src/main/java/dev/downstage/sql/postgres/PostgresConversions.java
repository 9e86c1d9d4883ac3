package dev.downstage.sql.postgres;

import dev.downstage.core.scalar.CastOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.type.TextGrammar;
import dev.downstage.core.type.Type;
import dev.downstage.core.type.Types;
import dev.downstage.sql.dialect.Dialect;
import dev.downstage.sql.dialect.Forms;
import dev.downstage.sql.dialect.StandardSql;
import dev.downstage.sql.tree.Sql;
import dev.downstage.sql.tree.Template;
import java.util.List;

/**
 * Casts in PostgreSQL. A bad one raises an error, so each is tested first, in a CASE of its own.
 */
final class PostgresConversions {
  /** Halfway from the largest double to the next power of two, and from zero to the smallest. */
  private static final String OVERFLOW = "1.7976931348623158079e308";

  private static final String UNDERFLOW = "2.4703282292062327209e-324";

  private PostgresConversions() {}

  static void add(Forms forms, Dialect dialect) {
    forms.add(
        CastOperations.CAST, (call, in) -> StandardSql.cast(in.get(0), dialect.type(call.type())));
    forms.add(CastOperations.TO_TEXT, (call, in) -> Template.fill(asText(call.operandType(0)), in));
    forms.add(
        CastOperations.PARSE, (call, in) -> parse(call, in.get(0), dialect.type(call.type())));
    forms.add(
        CastOperations.SETTLE,
        (call, in) ->
            Sql.of(
                "CASE WHEN {0} = round({0}, {1}) AND abs({0}) < {2} THEN round({0}, {1}) END",
                in.get(0), StandardSql.scale(call), limit((Type.Exact) call.type())));
  }

  private static String asText(Type type) {
    if (Types.hasDate(type)) {
      // The cast writes the era last, and bare: 0044-03-15 12:00:00 BC.
      return "CASE WHEN {0} < DATE '0001-01-01' THEN regexp_replace(CAST({0} AS text), '^([^"
          + " ]*)(.*) BC$', '\\1 (BC)\\2') ELSE CAST({0} AS text) END";
    }
    return type.is(Type.Kind.BINARY) ? "encode({0}, 'hex')" : "CAST({0} AS text)";
  }

  private static Sql limit(Type.Exact type) {
    return Sql.token("1e" + type.wholeDigits());
  }

  private static Sql parse(Scalar.Call call, Sql text, Sql type) {
    Sql valid = PostgresText.matches(text, StandardSql.grammar(call));
    Sql value = StandardSql.cast(text, type);
    if (!call.type().isNumber()) {
      return new Sql.Case(List.of(valid, value));
    }
    Sql number = Sql.of("CAST({0} AS numeric)", text);
    List<Sql> inRange;
    if (call.type() instanceof Type.Int whole) {
      inRange =
          List.of(
              Sql.of(
                  "{0} BETWEEN {1} AND {2}",
                  number, Sql.token(whole.smallest()), Sql.token(whole.largest())),
              value);
    } else if (call.type() instanceof Type.Decimal decimal) {
      inRange =
          List.of(
              Sql.of("abs(round({0}, {1})) < {2}", number, StandardSql.scale(call), limit(decimal)),
              value);
    } else {
      inRange =
          List.of(
              Sql.of("{0} ~ '[Nn]'", text), value,
              Sql.of("abs({0}) < " + UNDERFLOW, number), Sql.token(0),
              Sql.of("abs({0}) < " + OVERFLOW, number), value);
    }
    Sql isShort = Sql.of("char_length({0}) <= " + TextGrammar.LONGEST_NUMBER, text);
    return new Sql.Case(List.of(Sql.and(List.of(valid, isShort)), new Sql.Case(inRange)));
  }
}
