package dev.downstage.core.compute;

import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.NumberOperations;
import dev.downstage.core.scalar.Operation;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.type.Type;
import dev.downstage.core.type.Values;
import java.util.Optional;
import java.util.function.Function;

/** The type rules and the failures of arithmetic. */
public final class Arithmetic {
  private static final int DIVISION_PLACES = 10;
  private static final int PRODUCT_PLACES = 18;

  private final Computation row;
  private final Conversions conversions;

  public Arithmetic(Computation row) {
    this.row = row;
    this.conversions = new Conversions(row);
  }

  /** Two numbers, both doubles if either is. */
  private record Pair(Scalar left, Scalar right) {
    boolean approximate() {
      return left.type().isApproximate();
    }

    boolean integers() {
      return left.type() instanceof Type.Int && right.type() instanceof Type.Int;
    }

    Type.Exact first() {
      return Scalars.digits(left);
    }

    Type.Exact second() {
      return Scalars.digits(right);
    }

    int largerScale() {
      return Math.max(first().scale(), second().scale());
    }
  }

  private Pair pair(Scalar left, Scalar right) {
    if (left.type().isApproximate() || right.type().isApproximate()) {
      return new Pair(real(left), real(right));
    }
    Pair numbers = new Pair(conversions.number(left), conversions.number(right));
    return numbers.left().type().isApproximate() || numbers.right().type().isApproximate()
        ? pair(numbers.left(), numbers.right())
        : numbers;
  }

  public Scalar real(Scalar value) {
    return conversions.implicit(value, Type.DOUBLE);
  }

  /** Adds numbers, or days to a date. */
  public Scalar add(Scalar left, Scalar right) {
    if (left.type().is(Type.Kind.DATE) != right.type().is(Type.Kind.DATE)) {
      return left.type().is(Type.Kind.DATE)
          ? new Dates(row).addDays(left, right)
          : add(right, left);
    }
    return additive(NumberOperations.ADD, NumberOperations.DOUBLE_ADD, pair(left, right));
  }

  /** Subtracts numbers, days from a date, or one date from another. */
  public Scalar subtract(Scalar left, Scalar right) {
    if (left.type().is(Type.Kind.DATE)) {
      Dates dates = new Dates(row);
      return right.type().isNumber()
          ? dates.subtractDays(left, right)
          : dates.daysSince(left, conversions.implicit(right, Type.DATE));
    }
    return additive(NumberOperations.SUBTRACT, NumberOperations.DOUBLE_SUBTRACT, pair(left, right));
  }

  private Scalar additive(Operation exact, Operation approximate, Pair pair) {
    if (pair.approximate()) {
      return row.apply(approximate, Type.DOUBLE, pair.left(), pair.right());
    }
    int wholeDigits = Math.max(pair.first().wholeDigits(), pair.second().wholeDigits()) + 1;
    return exact(exact, pair, Type.Decimal.inferred(wholeDigits, pair.largerScale()));
  }

  public Scalar multiply(Scalar left, Scalar right) {
    Pair pair = pair(left, right);
    if (pair.approximate()) {
      return row.apply(NumberOperations.DOUBLE_MULTIPLY, Type.DOUBLE, pair.left(), pair.right());
    }
    int exactScale = pair.first().scale() + pair.second().scale();
    int scale = Math.min(exactScale, Math.max(PRODUCT_PLACES, pair.largerScale()));
    int wholeDigits = pair.first().wholeDigits() + pair.second().wholeDigits();
    return scale == exactScale
        ? exact(NumberOperations.MULTIPLY, pair, Type.Decimal.inferred(wholeDigits, scale))
        : exact(
            NumberOperations.ROUNDED_MULTIPLY, pair, Type.Decimal.inferred(wholeDigits + 1, scale));
  }

  private Scalar exact(Operation operation, Pair pair, Type.Decimal decimal) {
    if (!pair.integers()) {
      return row.apply(operation, decimal, pair.left(), pair.right());
    }
    // One wide operand is enough, and reads better than two casts.
    boolean wide =
        pair.right().type().equals(Type.INT64) && !(pair.right() instanceof Scalar.Constant);
    boolean widenRight = !wide && pair.left() instanceof Scalar.Constant;
    return row.apply(
        operation,
        Type.INT64,
        wide || widenRight ? pair.left() : Conversions.cast(pair.left(), Type.INT64),
        widenRight ? Conversions.cast(pair.right(), Type.INT64) : pair.right());
  }

  public Scalar divide(Scalar left, Scalar right) {
    return dividing(left, right, this::quotientOf);
  }

  /** A sum by a count, where no values at all give NULL and not a failure. */
  public Scalar average(Scalar sum, Scalar count) {
    Pair pair = pair(sum, count);
    return quotientOf(new Pair(pair.left(), nonZero(pair.right())));
  }

  private Scalar quotientOf(Pair pair) {
    if (pair.approximate()) {
      return row.apply(NumberOperations.DOUBLE_DIVIDE, Type.DOUBLE, pair.left(), pair.right());
    }
    Type type =
        Type.Decimal.inferred(
            pair.first().wholeDigits() + pair.second().scale(),
            Math.max(DIVISION_PLACES, pair.first().scale()));
    return row.apply(NumberOperations.DIVIDE, type, pair.left(), pair.right());
  }

  /** The whole part of the quotient. */
  public Scalar wholeQuotient(Scalar left, Scalar right) {
    return dividing(
        left,
        right,
        pair ->
            pair.approximate()
                ? row.apply(NumberOperations.TRUNCATE, Type.DOUBLE, quotientOf(pair))
                : exact(
                    NumberOperations.QUOTIENT,
                    pair,
                    Type.Decimal.inferred(pair.first().wholeDigits() + pair.second().scale(), 0)));
  }

  /** Has the sign of the dividend. */
  public Scalar remainder(Scalar left, Scalar right) {
    return dividing(
        left,
        right,
        pair ->
            pair.approximate()
                ? row.apply(
                    NumberOperations.DOUBLE_REMAINDER, Type.DOUBLE, pair.left(), pair.right())
                : exact(
                    NumberOperations.REMAINDER,
                    pair,
                    Type.Decimal.inferred(
                        Math.min(pair.first().wholeDigits(), pair.second().wholeDigits()),
                        pair.largerScale())));
  }

  private Scalar dividing(Scalar left, Scalar right, Function<Pair, Scalar> division) {
    Pair pair = pair(left, right);
    Scalar dividend = row.share(pair.left());
    Scalar divisor = row.share(pair.right());
    row.fail(
        Scalars.and(
            Scalars.test(LogicOperations.EQUAL, divisor, Conversions.zero(divisor)),
            Scalars.isNotNull(dividend)),
        ErrorCode.DIVISION_BY_ZERO,
        "division by zero",
        Optional.of(dividend));
    Scalar result = division.apply(new Pair(dividend, nonZero(divisor)));
    return dividend.nullable() || divisor.nullable() ? result : result.present();
  }

  /** NULL for zero, so that dividing by it never raises an error. */
  private Scalar nonZero(Scalar divisor) {
    return row.apply(LogicOperations.NULL_IF, divisor.type(), divisor, Conversions.zero(divisor));
  }

  public Scalar negate(Scalar value) {
    Scalar number = conversions.number(value);
    return number instanceof Scalar.Constant constant
            && constant.value() != null
            && number.type() instanceof Type.Exact
        ? Scalars.exact(Values.decimal(constant.value()).negate())
        : signed(NumberOperations.NEGATE, number);
  }

  public Scalar absolute(Scalar value) {
    return signed(NumberOperations.ABSOLUTE, conversions.number(value));
  }

  private Scalar signed(Operation operation, Scalar number) {
    Type type = number.type() instanceof Type.Int ? Type.INT64 : number.type();
    return row.apply(operation, type, Conversions.cast(number, type));
  }

  public Scalar power(Scalar left, Scalar right) {
    Scalar base = row.share(real(left));
    Scalar exponent = row.share(real(right));
    Scalar zero = Scalars.real(0);
    Scalar undefined =
        Scalars.or(
            Scalars.and(
                Scalars.test(LogicOperations.EQUAL, base, zero),
                Scalars.test(LogicOperations.LESS, exponent, zero)),
            Scalars.and(
                Scalars.test(LogicOperations.LESS, base, zero),
                Scalars.test(
                    LogicOperations.NOT_EQUAL,
                    exponent,
                    row.apply(NumberOperations.TRUNCATE, Type.DOUBLE, exponent))));
    return row.require(
        Scalars.not(undefined),
        () -> row.apply(NumberOperations.POWER, Type.DOUBLE, base, exponent),
        Type.DOUBLE,
        ErrorCode.INVALID_VALUE,
        "the power has no real value",
        base);
  }
}
