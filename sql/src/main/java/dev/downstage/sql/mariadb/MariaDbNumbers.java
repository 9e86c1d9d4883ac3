package dev.downstage.sql.mariadb;

import dev.downstage.core.scalar.BitOperations;
import dev.downstage.core.scalar.ChanceOperations;
import dev.downstage.core.scalar.NumberOperations;
import dev.downstage.core.scalar.Operation;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.type.Type;
import dev.downstage.sql.dialect.Forms;
import dev.downstage.sql.dialect.StandardSql;
import dev.downstage.sql.tree.Sql;
import dev.downstage.sql.tree.Template;
import java.util.List;
import java.util.Map;

/** Arithmetic and bits in MariaDB, whose integers are all 64 bits wide within a query. */
final class MariaDbNumbers {
  private static final int MOST_PLACES = 38;

  private MariaDbNumbers() {}

  static void add(Forms forms) {
    forms.add(NumberOperations.ADD, (call, in) -> exact("+", Sql.Binding.SUM, call, in));
    forms.add(NumberOperations.SUBTRACT, (call, in) -> exact("-", Sql.Binding.SUM, call, in));
    forms.add(NumberOperations.MULTIPLY, (call, in) -> exact("*", Sql.Binding.PRODUCT, call, in));
    // -1.5 % 0.5 is -0.0, which is written with its sign.
    forms.add(
        NumberOperations.REMAINDER,
        (call, in) ->
            Template.fill(call.type() instanceof Type.Int ? "{0} % {1}" : "({0} % {1} * 1)", in));
    forms.infix(NumberOperations.DOUBLE_ADD, "+", Sql.Binding.SUM);
    forms.infix(NumberOperations.DOUBLE_SUBTRACT, "-", Sql.Binding.SUM);
    forms.infix(NumberOperations.DOUBLE_REMAINDER, "%", Sql.Binding.PRODUCT);
    addUnderflowing(forms, NumberOperations.DOUBLE_MULTIPLY, "{0} * {1}");
    addUnderflowing(forms, NumberOperations.DOUBLE_DIVIDE, "{0} / {1}");
    addUnderflowing(forms, NumberOperations.POWER, "pow({0}, {1})");
    forms.add(
        NumberOperations.ROUNDED_MULTIPLY,
        (call, in) ->
            Sql.of(
                "round({0}, {1})",
                exact("*", Sql.Binding.PRODUCT, call, in), StandardSql.scale(call)));
    forms.add(NumberOperations.DIVIDE, MariaDbNumbers::divide);
    // DIV gives a BIGINT, whatever it is given.
    forms.add(
        NumberOperations.QUOTIENT,
        (call, in) ->
            call.type() instanceof Type.Int
                ? new Sql.Infix("DIV", in, Sql.Binding.PRODUCT)
                : Sql.of(
                    "round(({0} - {0} % {1}) / {1}, 0)", widened(in.get(0), call, 0), in.get(1)));
    forms.add(NumberOperations.NEGATE, "-{0}");
    forms.add(NumberOperations.ABSOLUTE, "abs({0})");
    // round() takes a double's half to the even side: 2.5 gives 2.
    forms.add(
        NumberOperations.ROUND,
        (call, in) ->
            call.type().isApproximate()
                ? Template.fill(
                    "CASE WHEN abs({0} % 1) = 0.5 THEN {0} + {0} % 1 ELSE round({0}) END", in)
                : Sql.of("round({0}, {1})", in.get(0), StandardSql.scale(call)));
    forms.add(
        NumberOperations.TRUNCATE,
        (call, in) ->
            Sql.of(
                "truncate({0}, {1})",
                in.get(0), call.type().isApproximate() ? Sql.token(0) : StandardSql.scale(call)));
    Map.of(NumberOperations.FLOOR, "floor({0})", NumberOperations.CEILING, "ceil({0})")
        .forEach(forms::add);
    StandardSql.addElementaryFunctions(forms);
    forms.add(NumberOperations.IS_NAN, "{0} <> {0}");
    addHyperbolic(forms);
    forms.add(ChanceOperations.RANDOM, "rand()");
    // These give an unsigned number, and casting one that has its first bit set makes it negative.
    forms.add(BitOperations.AND, "CAST({0} & {1} AS SIGNED)");
    forms.add(BitOperations.OR, "CAST({0} | {1} AS SIGNED)");
    forms.add(BitOperations.EXCLUSIVE_OR, "CAST({0} ^ {1} AS SIGNED)");
    forms.add(BitOperations.TO_DIGITS, "bin({0})");
    forms.add(BitOperations.FROM_DIGITS, "CAST(conv({0}, 2, 10) AS SIGNED)");
  }

  /**
   * There are no such functions. Near zero the difference of powers loses digits, so a series is
   * used.
   */
  private static void addHyperbolic(Forms forms) {
    String half = "exp(abs({0}) / 2)";
    String series =
        "{0} * (1 + {0} * {0} / 6 * (1 + {0} * {0} / 20 * (1 + {0} * {0} / 42 * (1 + {0} * {0} /"
            + " 72))))";
    String cosh = "(" + half + " / 2 * " + half + " + exp(-abs({0})) / 2)";
    forms.add(NumberOperations.HYPERBOLIC_COSINE, cosh);
    forms.add(
        NumberOperations.HYPERBOLIC_SINE,
        "CASE WHEN abs({0}) < 0.1 THEN "
            + series
            + " ELSE sign({0}) * ("
            + half
            + " / 2 * "
            + half
            + " - exp(-abs({0})) / 2) END");
    forms.add(
        NumberOperations.HYPERBOLIC_TANGENT,
        "CASE WHEN abs({0}) < 0.1 THEN "
            + series
            + " / "
            + cosh
            + " ELSE sign({0}) * (1 - pow(exp(-abs({0})), 2)) / (1 + pow(exp(-abs({0})), 2)) END");
  }

  /** Too large a result is an error here, but too small a one becomes zero. */
  private static void addUnderflowing(Forms forms, Operation operation, String result) {
    forms.add(
        operation,
        (call, in) ->
            Sql.of(
                "CASE WHEN "
                    + result
                    + " = 0 AND {0} <> 0 AND {1} <> 0 THEN {2} ELSE "
                    + result
                    + " END",
                in.get(0),
                in.get(1),
                MariaDbDialect.failure(
                    Sql.string("a value is out of range for double"), Type.DOUBLE)));
  }

  private static int scale(Scalar.Call call, int index) {
    return Scalars.digits(call.operands().get(index)).scale();
  }

  private static Sql widened(Sql value, Scalar.Call call, int places) {
    return Sql.of(
        "CAST({0} AS DECIMAL(65, {1}))", value, Sql.token(Math.max(places, scale(call, 0))));
  }

  /**
   * A decimal with no places may be held as a BIGINT, whose sums and products would overflow early.
   */
  private static Sql exact(String operator, Sql.Binding binding, Scalar.Call call, List<Sql> in) {
    boolean widens =
        call.type() instanceof Type.Decimal result
            && result.precision() > 18
            && scale(call, 0) == 0
            && scale(call, 1) == 0;
    return new Sql.Infix(
        operator, List.of(widens ? widened(in.get(0), call, 0) : in.get(0), in.get(1)), binding);
  }

  /** A quotient is cut, never rounded, somewhere past the dividend's places. */
  private static Sql divide(Scalar.Call call, List<Sql> in) {
    int places = Math.min(MOST_PLACES, ((Type.Exact) call.type()).scale() + 1);
    return Sql.of(
        "round({0} / {1}, {2})",
        widened(in.get(0), call, places), in.get(1), StandardSql.scale(call));
  }
}
