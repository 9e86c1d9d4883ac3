package dev.downstage.core.scalar;

import dev.downstage.core.type.Type;
import dev.downstage.core.type.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Builds expressions, folding constants as it goes: PostgreSQL evaluates a constant even in a
 * branch that no row takes. It also drops the tests that types and nullability make needless.
 */
public final class Scalars {
  public static final Scalar TRUE = new Scalar.Constant(Type.BOOLEAN, true);
  public static final Scalar FALSE = new Scalar.Constant(Type.BOOLEAN, false);

  private Scalars() {}

  public static Scalar nullOf(Type type) {
    return new Scalar.Constant(type, null);
  }

  public static Scalar text(String value) {
    return new Scalar.Constant(Type.STRING, value);
  }

  public static Scalar whole(long value) {
    return new Scalar.Constant(value == (int) value ? Type.INT32 : Type.INT64, value);
  }

  public static Scalar real(double value) {
    return new Scalar.Constant(Type.DOUBLE, value);
  }

  /** An integer if it has no places and int64 holds it, and otherwise a decimal of its own size. */
  public static Scalar exact(BigDecimal value) {
    return value.scale() == 0 && Type.INT64.holds(value)
        ? whole(value.longValueExact())
        : new Scalar.Constant(typeOf(value), value);
  }

  private static Type.Decimal typeOf(BigDecimal value) {
    return Type.Decimal.inferred(Math.max(1, value.precision() - value.scale()), value.scale());
  }

  /** The digits that an exact number can have: a constant has only its own. */
  public static Type.Exact digits(Scalar exact) {
    return valueOf(exact)
        .<Type.Exact>map(value -> typeOf(Values.decimal(value)))
        .orElse((Type.Exact) exact.type());
  }

  /** The value of a constant that is not NULL. */
  public static Optional<Object> valueOf(Scalar scalar) {
    return scalar instanceof Scalar.Constant constant
        ? Optional.ofNullable(constant.value())
        : Optional.empty();
  }

  public static boolean isNullConstant(Scalar scalar) {
    return scalar instanceof Scalar.Constant constant && constant.value() == null;
  }

  public static boolean isNeverTrue(Scalar condition) {
    return condition instanceof Scalar.Constant && !condition.equals(TRUE);
  }

  public static Scalar call(Operation operation, Type type, Scalar... operands) {
    return call(operation, type, List.of(operands));
  }

  public static Scalar call(Operation operation, Type type, List<Scalar> operands) {
    if (!operation.has(Operation.Trait.SEES_NULLS)
        && operands.stream().anyMatch(Scalars::isNullConstant)) {
      return nullOf(type);
    }
    boolean nullable =
        operation.has(Operation.Trait.MAKES_NULLS)
            || (!operation.has(Operation.Trait.NEVER_NULL)
                && operands.stream().anyMatch(Scalar::nullable));
    Scalar call = new Scalar.Call(operation, List.copyOf(operands), type, nullable);
    return !operation.has(Operation.Trait.VOLATILE)
            && operands.stream().allMatch(Scalar.Constant.class::isInstance)
        ? new Scalar.Constant(type, Evaluator.evaluate(call, column -> null))
        : call;
  }

  public static Scalar test(Operation operation, Scalar... operands) {
    return call(operation, Type.BOOLEAN, operands);
  }

  public static Scalar and(Scalar... conditions) {
    return and(List.of(conditions));
  }

  public static Scalar and(List<Scalar> conditions) {
    return connect(LogicOperations.AND, conditions, TRUE, FALSE);
  }

  public static Scalar or(Scalar... conditions) {
    return or(List.of(conditions));
  }

  public static Scalar or(List<Scalar> conditions) {
    return connect(LogicOperations.OR, conditions, FALSE, TRUE);
  }

  private static Scalar connect(
      Operation operation, List<Scalar> conditions, Scalar neutral, Scalar decisive) {
    List<Scalar> kept =
        flatten(operation, conditions).filter(each -> !each.equals(neutral)).toList();
    if (kept.contains(decisive)) {
      return decisive;
    }
    return kept.size() > 1
        ? call(operation, Type.BOOLEAN, kept)
        : kept.stream().findFirst().orElse(neutral);
  }

  private static Stream<Scalar> flatten(Operation operation, List<Scalar> operands) {
    return operands.stream()
        .flatMap(
            each ->
                each instanceof Scalar.Call call && call.operation().equals(operation)
                    ? call.operands().stream()
                    : Stream.of(each));
  }

  public static Scalar concatenate(List<Scalar> texts) {
    List<Scalar> kept =
        flatten(TextOperations.CONCATENATE, texts).filter(each -> !each.equals(text(""))).toList();
    if (kept.size() > 1) {
      return call(TextOperations.CONCATENATE, Type.STRING, kept);
    }
    return kept.isEmpty() ? text("") : retype(kept.get(0), Type.STRING);
  }

  public static Scalar retype(Scalar value, Type type) {
    return value.type().equals(type) ? value : call(CastOperations.RETYPE, type, value);
  }

  public static Scalar not(Scalar condition) {
    if (condition instanceof Scalar.Call call) {
      Scalar operand = call.operands().get(0);
      if (call.operation().equals(LogicOperations.NOT)) {
        return operand;
      }
      if (call.operation().equals(LogicOperations.IS_NULL)) {
        return isNotNull(operand);
      }
      if (call.operation().equals(LogicOperations.IS_NOT_NULL)) {
        return isNull(operand);
      }
    }
    return test(LogicOperations.NOT, condition);
  }

  /** True where the condition is false or NULL: the rows that a filter does not pass. */
  public static Scalar isNotTrue(Scalar condition) {
    return condition.nullable() ? test(LogicOperations.IS_NOT_TRUE, condition) : not(condition);
  }

  public static Scalar isNull(Scalar value) {
    return value.nullable() ? test(LogicOperations.IS_NULL, value) : FALSE;
  }

  public static Scalar isNotNull(Scalar value) {
    return value.nullable() ? test(LogicOperations.IS_NOT_NULL, value) : TRUE;
  }

  /** Both operands have one type. */
  public static Scalar coalesce(Scalar value, Scalar fallback) {
    if (isNullConstant(value)) {
      return fallback;
    }
    if (!value.nullable() || isNullConstant(fallback)) {
      return value;
    }
    Scalar either = call(LogicOperations.COALESCE, value.type(), value, fallback);
    return fallback.nullable() ? either : either.present();
  }

  public static Scalar choose(Scalar condition, Scalar value, Scalar otherwise) {
    return choose(List.of(new Scalar.When(condition, value)), otherwise);
  }

  /** All the values have one type. */
  public static Scalar choose(List<Scalar.When> branches, Scalar otherwise) {
    List<Scalar.When> live = new ArrayList<>();
    Scalar last = otherwise;
    for (Scalar.When when : branches) {
      if (when.condition().equals(TRUE)) {
        last = when.value();
        break;
      }
      if (!isNeverTrue(when.condition())) {
        live.add(when);
      }
    }
    Scalar fallback = last;
    if (live.stream().allMatch(when -> when.value().equals(fallback))) {
      return fallback;
    }
    boolean nullable =
        fallback.nullable() || live.stream().anyMatch(when -> when.value().nullable());
    return new Scalar.Case(List.copyOf(live), fallback, nullable);
  }

  /** The value where the condition is true, and NULL elsewhere. */
  public static Scalar only(Scalar condition, Scalar value) {
    return choose(condition, value, nullOf(value.type()));
  }

  /** A condition as DataStage's 1 or 0. The condition is mentioned twice if it can be NULL. */
  public static Scalar flag(Scalar condition) {
    Scalar one = new Scalar.Constant(Type.INT8, 1L);
    Scalar zero = new Scalar.Constant(Type.INT8, 0L);
    return condition.nullable()
        ? choose(
            List.of(new Scalar.When(condition, one), new Scalar.When(not(condition), zero)),
            nullOf(Type.INT8))
        : choose(condition, one, zero);
  }

  /** The condition that {@link #flag} made this number of, if it did. */
  public static Optional<Scalar> conditionOf(Scalar number) {
    return number instanceof Scalar.Case choice
        ? Optional.of(choice.branches().get(0).condition())
            .filter(condition -> flag(condition).equals(number))
        : Optional.empty();
  }

  /** Whether some values of the columns would take it past the widest type. */
  public static boolean mayOverflow(Scalar scalar) {
    return (scalar instanceof Scalar.Call call
            && call.operation().has(Operation.Trait.OVERFLOWS)
            && canPassItsType(call))
        || scalar.children().stream().anyMatch(Scalars::mayOverflow);
  }

  private static boolean canPassItsType(Scalar.Call call) {
    Type type = call.type();
    if (call.operation().equals(CastOperations.CAST)) {
      return type instanceof Type.Decimal decimal
          && decimal.precision() == Type.MOST_DIGITS
          && wholeDigits(call.operands().get(0)) > decimal.wholeDigits();
    }
    if (type.equals(Type.INT64)) {
      return wholeDigits(call) >= Type.INT64.precision();
    }
    return call.operands().size() > 1
        && (type.isApproximate()
            || (type instanceof Type.Decimal decimal && decimal.precision() == Type.MOST_DIGITS));
  }

  /** At most how many digits stand before the point. Integers are wider than their values need. */
  private static double wholeDigits(Scalar number) {
    if (number instanceof Scalar.Call call
        && number.type().equals(Type.INT64)
        && call.operation().has(Operation.Trait.OVERFLOWS)) {
      double[] operands = call.operands().stream().mapToDouble(Scalars::wholeDigits).toArray();
      if (operands.length == 1 || call.operation().equals(NumberOperations.QUOTIENT)) {
        return operands[0];
      }
      return call.operation().equals(NumberOperations.MULTIPLY)
          ? operands[0] + operands[1]
          : Math.max(operands[0], operands[1]) + Math.log10(2);
    }
    return number.type() instanceof Type.Exact
        ? digits(number).wholeDigits()
        : Double.POSITIVE_INFINITY;
  }
}
