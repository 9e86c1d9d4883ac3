package dev.downstage.core.compute;

import dev.downstage.core.scalar.CollationOperations;
import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.Operation;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.type.TextGrammar;
import dev.downstage.core.type.Type;
import dev.downstage.core.type.Types;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Brings values to types that compare, and compares them. */
public final class Comparisons {
  private final Computation row;
  private final Conversions conversions;

  private final Optional<String> locale;

  public Comparisons(Computation row) {
    this(row, Optional.empty());
  }

  public Comparisons(Computation row, Optional<String> locale) {
    this.row = row;
    this.locale = locale;
    this.conversions = new Conversions(row);
  }

  public Scalar compare(Operation comparison, Scalar left, Scalar right) {
    List<Scalar> pair = comparable(List.of(left, right));
    return Scalars.call(comparison, Type.BOOLEAN, pair);
  }

  public Scalar in(Scalar value, List<Scalar> candidates) {
    List<Scalar> all = comparable(Stream.concat(Stream.of(value), candidates.stream()).toList());
    List<Scalar> rest = all.subList(1, all.size());
    if (rest.stream().allMatch(each -> Scalars.valueOf(each).isPresent())) {
      return Scalars.call(LogicOperations.IN, Type.BOOLEAN, all);
    }
    Scalar shared = row.share(all.get(0));
    return Scalars.or(
        rest.stream().map(each -> Scalars.test(LogicOperations.EQUAL, shared, each)).toList());
  }

  private List<Scalar> comparable(List<Scalar> values) {
    List<Scalar> adapted = values.stream().map(adapter(values)).toList();
    Type type = comparedAs(adapted.stream().map(Scalar::type).toList());
    return adapted.stream().map(value -> collated(toCompare(value, type))).toList();
  }

  private Scalar collated(Scalar value) {
    return locale
        .filter(unused -> value.type().is(Type.Kind.TEXT))
        .map(
            tag ->
                row.apply(
                    CollationOperations.KEY, Type.BINARY, value, Scalars.text(tag), Scalars.FALSE))
        .orElse(value);
  }

  /** The type that values of these types are compared as. */
  public static Type comparedAs(List<Type> types) {
    Type common =
        types.stream()
            .reduce(
                Type.NULL,
                (left, right) ->
                    Types.common(left, right).orElseThrow(() -> incomparable(left, right)));
    return common.is(Type.Kind.UNDECLARED_DECIMAL) ? Type.DEFAULT_DECIMAL : common;
  }

  /** Text and exact numbers compare as they are, which leaves indexes usable. */
  public Scalar toCompare(Scalar value, Type type) {
    Type from = value.type();
    if (type instanceof Type.Exact && from.isNumber()) {
      return conversions.settle(value);
    }
    return from.is(type.kind()) ? value : conversions.assign(value, type);
  }

  private static Mismatch incomparable(Type left, Type right) {
    boolean text = left.is(Type.Kind.TEXT) || right.is(Type.Kind.TEXT);
    Type other = left.is(Type.Kind.TEXT) ? right : left;
    String conversion =
        other.isNumber() ? "StringToDecimal" : "StringToDate, StringToTime or StringToTimestamp";
    boolean convertible = text && (other.isNumber() || other.isTemporal());
    return new Mismatch(
        "cannot compare " + left + " with " + right,
        convertible
            ? "convert the text with " + conversion + ", or declare its type at the source"
            : "");
  }

  /**
   * Gives the branches of an If, or the like, one type. Where text meets other values, they become
   * text, unless it is a constant that spells a date or a time like them.
   */
  public List<Scalar> unify(List<Scalar> values) {
    return unify(values, Collections.nCopies(values.size(), row.guard()));
  }

  /** As {@link #unify(List)}, where each value is reached only by the rows of its guard. */
  public List<Scalar> unify(List<Scalar> values, List<Computation.Guard> guards) {
    List<Type> temporal =
        values.stream().map(Scalar::type).filter(Type::isTemporal).distinct().toList();
    boolean text =
        values.stream()
            .anyMatch(value -> value.type().is(Type.Kind.TEXT) && !spells(value, temporal));
    boolean decimals = values.stream().anyMatch(value -> value.type().is(Type.Kind.DECIMAL));
    List<Scalar> adapted = eachUnder(guards, values, text ? conversions::text : adapter(values));
    Type type =
        adapted.stream()
            .map(
                value ->
                    decimals && isIntegerConstant(value) ? Scalars.digits(value) : value.type())
            .reduce(
                Type.NULL,
                (left, right) ->
                    Types.common(left, right)
                        .orElseThrow(
                            () ->
                                new Mismatch(
                                    "one value is " + left + " and another is " + right,
                                    "give them one type")));
    return eachUnder(guards, adapted, value -> conversions.widen(value, type));
  }

  private List<Scalar> eachUnder(
      List<Computation.Guard> guards, List<Scalar> values, UnaryOperator<Scalar> change) {
    return IntStream.range(0, values.size())
        .mapToObj(index -> row.under(guards.get(index), () -> change.apply(values.get(index))))
        .toList();
  }

  private static boolean isIntegerConstant(Scalar value) {
    return value instanceof Scalar.Constant && value.type() instanceof Type.Int;
  }

  private static boolean spells(Scalar value, List<Type> temporal) {
    return Scalars.valueOf(value).orElse(null) instanceof String text
        && temporal.stream()
            .anyMatch(type -> TextGrammar.parse(text, temporalReading(text, type)) != null);
  }

  /** The value as it would be read beside the other in a comparison. */
  public Scalar adapt(Scalar value, Scalar other) {
    return adapter(List.of(other, value)).apply(value);
  }

  /** Constant text takes the type of its company, and so does a boolean among numbers. */
  private UnaryOperator<Scalar> adapter(List<Scalar> values) {
    Optional<Type> company =
        values.stream()
            .map(Scalar::type)
            .filter(type -> !type.is(Type.Kind.TEXT) && !type.is(Type.Kind.NULL))
            .findFirst();
    boolean numbers = values.stream().anyMatch(value -> value.type().isNumber());
    return value -> company.map(type -> adapt(value, type, numbers)).orElse(value);
  }

  private Scalar adapt(Scalar value, Type company, boolean numbers) {
    if (value instanceof Scalar.Constant constant && constant.value() instanceof String text) {
      return numbers
          ? conversions.number(value)
          : conversions.implicit(value, temporalReading(text, company));
    }
    return numbers && value.type().is(Type.Kind.BOOLEAN) ? conversions.number(value) : value;
  }

  /** No digit of the text is dropped to suit its company. */
  private static Type temporalReading(String text, Type company) {
    if (company instanceof Type.Clock) {
      return new Type.Clock(company.kind(), Type.MICROSECONDS);
    }
    return company.is(Type.Kind.DATE) && text.contains(":") ? Type.TIMESTAMP : company;
  }
}
