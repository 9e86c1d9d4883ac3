package dev.downstage.core.scalar;

import static dev.downstage.core.scalar.Operation.Trait.*;

import dev.downstage.core.type.TextGrammar;
import dev.downstage.core.type.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;

/** Arithmetic. Divisors are never zero here, and operands are within each function's domain. */
public final class NumberOperations {
  // On integers and decimals. The exact result is rounded to the scale of the call's type.
  public static final Operation ADD = exact("+", BigDecimal::add, NESTS, OVERFLOWS);
  public static final Operation SUBTRACT = exact("-", BigDecimal::subtract, NESTS, OVERFLOWS);
  public static final Operation MULTIPLY = exact("*", BigDecimal::multiply, NESTS, OVERFLOWS);
  public static final Operation ROUNDED_MULTIPLY =
      exact("* of decimals with so many places", BigDecimal::multiply, OVERFLOWS);
  public static final Operation QUOTIENT =
      exact("Div", BigDecimal::divideToIntegralValue, OVERFLOWS);
  public static final Operation REMAINDER = exact("Mod", BigDecimal::remainder);
  public static final Operation DIVIDE =
      Operation.of(
          "/",
          in ->
              fit(
                  in.decimal(0)
                      .divide(
                          in.decimal(1),
                          ((Type.Exact) in.resultType()).scale(),
                          RoundingMode.HALF_UP),
                  in),
          OVERFLOWS);

  // On any number. Decimals round to the scale of the call's type, doubles to a whole number.
  public static final Operation NEGATE = unary("-", BigDecimal::negate, value -> -value);
  public static final Operation ABSOLUTE = unary("Abs", BigDecimal::abs, Math::abs);
  public static final Operation ROUND = rounding("Round", RoundingMode.HALF_UP);
  public static final Operation TRUNCATE = rounding("truncation", RoundingMode.DOWN);
  public static final Operation FLOOR = rounding("Floor", RoundingMode.FLOOR);
  public static final Operation CEILING = rounding("Ceil", RoundingMode.CEILING);

  // On doubles. A result too large or too small for a double fails the run.
  public static final Operation DOUBLE_ADD = approximate("+", (left, right) -> left + right, false);
  public static final Operation DOUBLE_SUBTRACT =
      approximate("-", (left, right) -> left - right, false);
  public static final Operation DOUBLE_MULTIPLY =
      approximate("*", (left, right) -> left * right, true);
  public static final Operation DOUBLE_DIVIDE =
      approximate("/", (left, right) -> left / right, true);
  public static final Operation POWER = approximate("Pwr", NumberOperations::power, true);
  public static final Operation DOUBLE_REMAINDER =
      Operation.of("Mod on doubles", in -> in.real(0) % in.real(1));
  public static final Operation IS_NAN =
      Operation.of("a test for NaN", in -> Double.isNaN(in.real(0)));
  public static final Operation SQUARE_ROOT = Operation.of("Sqrt", in -> Math.sqrt(in.real(0)));
  public static final Operation NATURAL_LOG = Operation.of("Ln", in -> Math.log(in.real(0)));
  public static final Operation COMMON_LOG = Operation.of("Log10", in -> Math.log10(in.real(0)));

  // On doubles for which the result is defined and a double holds it.
  public static final Operation EXPONENTIAL = elementary("Exp", Math::exp);
  public static final Operation SINE = elementary("Sin", Math::sin);
  public static final Operation COSINE = elementary("Cos", Math::cos);
  public static final Operation TANGENT = elementary("Tan", Math::tan);
  public static final Operation ARC_SINE = elementary("Asin", Math::asin);
  public static final Operation ARC_COSINE = elementary("Acos", Math::acos);
  public static final Operation ARC_TANGENT = elementary("Atan", Math::atan);
  public static final Operation HYPERBOLIC_SINE = elementary("Sinh", Math::sinh);
  public static final Operation HYPERBOLIC_COSINE = elementary("Cosh", Math::cosh);
  public static final Operation HYPERBOLIC_TANGENT = elementary("Tanh", Math::tanh);
  public static final Operation ANGLE =
      Operation.of("Atan2", in -> Math.atan2(in.real(0), in.real(1)));

  private NumberOperations() {}

  private static Operation elementary(String label, DoubleUnaryOperator body) {
    return Operation.of(label, in -> body.applyAsDouble(in.real(0)));
  }

  private static Operation exact(
      String label, BinaryOperator<BigDecimal> body, Operation.Trait... traits) {
    return Operation.of(label, in -> fit(body.apply(in.decimal(0), in.decimal(1)), in), traits);
  }

  private static Operation unary(
      String label, UnaryOperator<BigDecimal> exact, DoubleUnaryOperator approximate) {
    return Operation.of(
        label,
        in ->
            in.get(0) instanceof Double value
                ? approximate.applyAsDouble(value)
                : fit(exact.apply(in.decimal(0)), in),
        NESTS,
        OVERFLOWS);
  }

  private static Operation rounding(String label, RoundingMode mode) {
    return Operation.of(
        label,
        in -> {
          if (in.get(0) instanceof Double value) {
            return Double.isFinite(value)
                ? new BigDecimal(value).setScale(0, mode).doubleValue()
                : value;
          }
          return fit(in.decimal(0).setScale(((Type.Exact) in.resultType()).scale(), mode), in);
        });
  }

  private static Operation approximate(
      String label, DoubleBinaryOperator body, boolean underflows) {
    return Operation.of(
        label,
        in -> {
          double left = in.real(0);
          double right = in.real(1);
          double result = body.applyAsDouble(left, right);
          boolean vanished = underflows && result == 0 && left != 0 && right != 0;
          if ((Double.isInfinite(result) || vanished)
              && Double.isFinite(left)
              && Double.isFinite(right)) {
            throw new ArithmeticException("a value is out of range for double");
          }
          return result;
        },
        OVERFLOWS);
  }

  /** As in C, and so in the databases: Java alone makes NaN of 1 to an infinite power. */
  private static double power(double base, double exponent) {
    return base == 1 || (base == -1 && Double.isInfinite(exponent)) ? 1 : Math.pow(base, exponent);
  }

  static Object fit(BigDecimal number, Operands in) {
    Object value = TextGrammar.fit(number, (Type.Exact) in.resultType());
    if (value == null) {
      throw new ArithmeticException("a value is out of range for " + in.resultType());
    }
    return value;
  }
}
