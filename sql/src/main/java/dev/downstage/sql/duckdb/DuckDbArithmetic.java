package dev.downstage.sql.duckdb;

import dev.downstage.core.scalar.NumberOperations;
import dev.downstage.core.scalar.Operation;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.type.Type;
import dev.downstage.sql.dialect.Dialect;
import dev.downstage.sql.dialect.Forms;
import dev.downstage.sql.dialect.Refusal;
import dev.downstage.sql.dialect.StandardSql;
import dev.downstage.sql.tree.Sql;
import dev.downstage.sql.tree.Template;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Arithmetic in DuckDB, which divides decimals as doubles and lets doubles overflow in silence. */
final class DuckDbArithmetic {
  /** Decimals of up to this many digits are multiplied in 64 bits, whatever the product needs. */
  private static final int NARROW = 18;

  /** A quotient of more digits than this is worked out in two steps, so that less can overflow. */
  private static final int ONE_STEP = 13;

  private DuckDbArithmetic() {}

  static void add(Forms forms, Dialect dialect) {
    forms.add(NumberOperations.ADD, (call, in) -> exact("+", Sql.Binding.SUM, call, in));
    forms.add(NumberOperations.SUBTRACT, (call, in) -> exact("-", Sql.Binding.SUM, call, in));
    forms.add(NumberOperations.MULTIPLY, (call, in) -> exact("*", Sql.Binding.PRODUCT, call, in));
    forms.add(NumberOperations.ROUNDED_MULTIPLY, (call, in) -> roundedProduct(call, in, dialect));
    forms.add(NumberOperations.DIVIDE, DuckDbArithmetic::divide);
    forms.add(NumberOperations.QUOTIENT, DuckDbArithmetic::quotient);
    forms.add(NumberOperations.REMAINDER, DuckDbArithmetic::remainder);
    forms.add(NumberOperations.NEGATE, "-{0}");
    forms.add(NumberOperations.ABSOLUTE, "abs({0})");
    Map.of(NumberOperations.ROUND, "round", NumberOperations.TRUNCATE, "trunc")
        .forEach(
            (operation, name) ->
                forms.add(
                    operation,
                    (call, in) ->
                        call.type().isApproximate()
                            ? Sql.of(name + "({0})", in.get(0))
                            : shortened(name, call, in.get(0))));
    forms.add(NumberOperations.FLOOR, "floor({0})");
    forms.add(NumberOperations.CEILING, "ceil({0})");
    addApproximate(forms, NumberOperations.DOUBLE_ADD, "{0} + {1}", false);
    addApproximate(forms, NumberOperations.DOUBLE_SUBTRACT, "{0} - {1}", false);
    addApproximate(forms, NumberOperations.DOUBLE_MULTIPLY, "{0} * {1}", true);
    addApproximate(forms, NumberOperations.DOUBLE_DIVIDE, "{0} / {1}", true);
    addApproximate(forms, NumberOperations.POWER, "pow({0}, {1})", true);
    forms.add(NumberOperations.DOUBLE_REMAINDER, "{0} % {1}");
    StandardSql.addElementaryFunctions(forms);
  }

  private static void addApproximate(
      Forms forms, Operation operation, String result, boolean underflows) {
    String lost =
        underflows
            ? "(isinf(" + result + ") OR (" + result + " = 0 AND {0} <> 0 AND {1} <> 0))"
            : "isinf(" + result + ")";
    forms.add(
        operation,
        "CASE WHEN "
            + lost
            + " AND isfinite({0}) AND isfinite({1}) THEN error('a value is out of range for"
            + " double') ELSE "
            + result
            + " END");
  }

  private static Type.Exact operand(Scalar.Call call, int index) {
    return Scalars.digits(call.operands().get(index));
  }

  private static Sql decimal(Sql value, int precision, int scale) {
    return StandardSql.cast(value, DuckDbDialect.typeOf(new Type.Decimal(precision, scale)));
  }

  private static Sql widest(Sql value, int scale) {
    return decimal(value, Type.MOST_DIGITS, scale);
  }

  private static Sql exact(String operator, Sql.Binding binding, Scalar.Call call, List<Sql> in) {
    boolean widens =
        call.type() instanceof Type.Decimal result
            && result.precision() > NARROW
            && operand(call, 0).precision() <= NARROW
            && operand(call, 1).precision() <= NARROW;
    return new Sql.Infix(
        operator,
        List.of(widens ? widest(in.get(0), operand(call, 0).scale()) : in.get(0), in.get(1)),
        binding);
  }

  /**
   * The exact product would leave few of the 38 digits before the point. Split at their points, the
   * factors give three products of one sign, and only that of the two fractions needs rounding.
   */
  private static Sql roundedProduct(Scalar.Call call, List<Sql> in, Dialect dialect) {
    int first = operand(call, 0).scale();
    int second = operand(call, 1).scale();
    if (first + second >= Type.MOST_DIGITS) {
      throw Refusal.noFormOf(call.operation(), dialect);
    }
    Sql left = widest(in.get(0), first);
    Sql right = widest(in.get(1), second);
    Sql sum =
        Sql.of(
            "trunc({0}) * {1} + ({0} - trunc({0})) * trunc({1}) + round(({0} - trunc({0})) * ({1} -"
                + " trunc({1})), {2})",
            left, right, StandardSql.scale(call));
    return StandardSql.cast(sum, dialect.type(call.type()));
  }

  /** The digits of a number as one integer, with so many zeros added. */
  private static Sql unscaled(Sql value, Type.Exact type, int zeros) {
    Sql digits;
    if (type.scale() == 0) {
      digits = value;
    } else if (type.precision() + type.scale() <= Type.MOST_DIGITS) {
      digits = Sql.of("{0} * {1}", widest(value, type.scale()), power(type.scale()));
    } else {
      digits = Sql.of("replace(CAST({0} AS VARCHAR), '.', '')", value);
    }
    return shifted(Sql.of("CAST({0} AS HUGEINT)", digits), zeros);
  }

  private static Sql shifted(Sql huge, int zeros) {
    return zeros == 0
        ? huge
        : shifted(
            new Sql.Infix("*", List.of(huge, power(Math.min(zeros, NARROW))), Sql.Binding.PRODUCT),
            Math.max(0, zeros - NARROW));
  }

  private static Sql power(int zeros) {
    Sql literal = Sql.token(BigInteger.TEN.pow(zeros));
    return zeros > NARROW ? widest(literal, 0) : literal;
  }

  /** In integers, which count units of the last place. */
  private static Sql divide(Scalar.Call call, List<Sql> in) {
    Type.Decimal type = (Type.Decimal) call.type();
    int zeros = type.scale() + 1 - operand(call, 0).scale() + operand(call, 1).scale();
    int later = zeros > ONE_STEP ? zeros / 2 : 0;
    List<Sql> overflows = new ArrayList<>(overflow(in.get(0), operand(call, 0), zeros - later));
    if (later > 0) {
      overflows.addAll(overflow(in.get(1), operand(call, 1), later));
      overflows.addAll(overflow(Template.fill("{0} / {1}", in), type, 1));
    }
    Sql units = shortDivision(call, in, zeros, later);
    if (!overflows.isEmpty()) {
      units =
          new Sql.Case(
              List.of(
                  new Sql.Infix("OR", overflows, Sql.Binding.OR),
                  longDivision(call, in, zeros - 1),
                  units));
    }
    Sql unit =
        decimal(
            Sql.string(BigDecimal.ONE.movePointLeft(type.scale()).toPlainString()),
            Type.MOST_DIGITS,
            type.scale());
    return decimal(Sql.of("{0} * {1}", widest(units, 0), unit), type.precision(), type.scale());
  }

  /**
   * The test, if the type needs one, for a value whose digits and so many zeros pass 38. HUGEINT
   * reaches 1.7e38, so a double is near enough.
   */
  private static List<Sql> overflow(Sql value, Type.Exact type, int zeros) {
    int wholeDigits = Type.MOST_DIGITS - zeros - type.scale();
    return type.wholeDigits() <= wholeDigits
        ? List.of()
        : List.of(Sql.of("abs(CAST({0} AS DOUBLE)) >= {1}", value, Sql.token("1e" + wholeDigits)));
  }

  /** The quotient is cut one place further than it is then rounded to. */
  private static Sql shortDivision(Scalar.Call call, List<Sql> in, int zeros, int later) {
    Sql dividend = unscaled(in.get(0), operand(call, 0), zeros - later);
    Sql divisor = unscaled(in.get(1), operand(call, 1), 0);
    Sql cut = Sql.of("{0} // {1}", dividend, divisor);
    if (later > 0) {
      cut =
          Sql.of(
              "{0} + {1} // {2}",
              shifted(cut, later), shifted(Sql.of("{0} % {1}", dividend, divisor), later), divisor);
    }
    return Sql.of("({0} + 5 * sign({1}) * sign({2})) // 10", cut, in.get(0), in.get(1));
  }

  /**
   * Slow, but overflows only if the result does: 2e9 with 18 places has no room for 11 more. Twice
   * the power of ten is multiplied in bit by bit, so no remainder passes three times the divisor.
   */
  private static Sql longDivision(Scalar.Call call, List<Sql> in, int zeros) {
    String bits = BigInteger.TEN.pow(zeros).shiftLeft(1).toString(2);
    String carried = "(2 * step[2] + CAST(digit AS UHUGEINT) * (pair[1] % pair[2]))";
    String twice =
        "list_reduce(string_split({2}, ''), lambda step, digit: [2 * step[1] + CAST(digit AS"
            + " UHUGEINT) * (pair[1] // pair[2]) + "
            + carried
            + " // pair[2], "
            + carried
            + " % pair[2]], CAST([0, 0] AS UHUGEINT[]))[1]";
    return Sql.of(
        "sign({3}) * sign({4}) * CAST(list_transform([CAST([abs({0}), abs({1})] AS UHUGEINT[])],"
            + " lambda pair: ("
            + twice
            + " + 1) // 2)[1] AS HUGEINT)",
        unscaled(in.get(0), operand(call, 0), 0),
        unscaled(in.get(1), operand(call, 1), 0),
        Sql.string(bits),
        in.get(0),
        in.get(1));
  }

  private static Sql quotient(Scalar.Call call, List<Sql> in) {
    if (call.type() instanceof Type.Int) {
      return Template.fill("{0} // {1}", in);
    }
    int scale = Math.max(operand(call, 0).scale(), operand(call, 1).scale());
    List<Sql> whole =
        IntStream.range(0, 2)
            .mapToObj(
                index ->
                    unscaled(
                        in.get(index), operand(call, index), scale - operand(call, index).scale()))
            .toList();
    return StandardSql.cast(Template.fill("{0} // {1}", whole), DuckDbDialect.typeOf(call.type()));
  }

  private static Sql remainder(Scalar.Call call, List<Sql> in) {
    if (call.type() instanceof Type.Decimal type) {
      // Operands whose types differ widely would be divided as doubles.
      return decimal(
          Sql.of("{0} % {1}", widest(in.get(0), type.scale()), widest(in.get(1), type.scale())),
          type.precision(),
          type.scale());
    }
    // The least BIGINT % -1 overflows.
    return Template.fill(
        call.operands().get(1) instanceof Scalar.Constant && !call.constant(1).equals(-1L)
            ? "{0} % {1}"
            : "{0} % CASE WHEN {1} = -1 THEN 1 ELSE {1} END",
        in);
  }

  /**
   * A wide decimal is divided bit by bit, which takes twenty times as long, so one that is small is
   * made narrow first.
   */
  private static Sql shortened(String function, Scalar.Call call, Sql value) {
    Sql plain = Sql.of(function + "({0}, {1})", value, StandardSql.scale(call));
    if (!(call.operandType(0) instanceof Type.Decimal wide
        && wide.precision() > 18
        && wide.scale() <= 12)) {
      return plain;
    }
    Sql bound = Sql.token("1" + "0".repeat(17 - wide.scale()));
    return Sql.of(
        "CASE WHEN {0} BETWEEN -{1} AND {1} THEN "
            + function
            + "(CAST({0} AS DECIMAL(18, {2})), {3}) ELSE {4} END",
        value,
        bound,
        Sql.token(wide.scale()),
        StandardSql.scale(call),
        plain);
  }
}
