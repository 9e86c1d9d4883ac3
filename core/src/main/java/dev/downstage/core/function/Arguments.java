package dev.downstage.core.function;

import dev.downstage.core.compute.Arithmetic;
import dev.downstage.core.compute.Computation;
import dev.downstage.core.compute.Conversions;
import dev.downstage.core.compute.Dates;
import dev.downstage.core.compute.Mismatch;
import dev.downstage.core.compute.Moments;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Span;
import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.Operation;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.type.Type;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The arguments of one call. Asking for one as a type converts it, or reports a mismatch. */
public final class Arguments {
  /** Beyond any text's length, and small enough that two of them add up within 32 bits. */
  static final int LARGEST_COUNT = 1_000_000_000;

  private final Computation row;
  private final List<Argument> arguments;
  private final Optional<Type> wanted;

  /** An argument is lowered when the function asks for it, so that it can read its failed flag. */
  public record Argument(Span span, Supplier<Scalar> value) {}

  /**
   * @param wanted the declared type that the result goes to, if any
   */
  public Arguments(Computation row, List<Argument> arguments, Optional<Type> wanted) {
    this.row = row;
    this.arguments = arguments;
    this.wanted = wanted;
  }

  Computation row() {
    return row;
  }

  Conversions conversions() {
    return new Conversions(row);
  }

  Arithmetic arithmetic() {
    return new Arithmetic(row);
  }

  Dates dates() {
    return new Dates(row);
  }

  Moments moments() {
    return new Moments(row);
  }

  Optional<Type> wanted() {
    return wanted;
  }

  boolean has(int index) {
    return index < arguments.size();
  }

  Scalar any(int index) {
    return arguments.get(index).value().get();
  }

  <T> T convert(int index, Function<Scalar, T> conversion) {
    Scalar value = any(index);
    return row.at(arguments.get(index).span(), () -> conversion.apply(value));
  }

  Scalar as(int index, Type type) {
    return convert(index, value -> conversions().implicit(value, type));
  }

  Scalar text(int index) {
    return convert(index, conversions()::text);
  }

  Scalar number(int index) {
    return convert(index, conversions()::number);
  }

  Scalar whole(int index) {
    return convert(index, conversions()::whole);
  }

  /** A date, or the date of a timestamp. */
  Scalar date(int index) {
    return partOfTimestamp(index, Type.DATE, timestamp -> Conversions.cast(timestamp, Type.DATE));
  }

  /** A time, or the time of a timestamp. */
  Scalar time(int index) {
    return partOfTimestamp(index, Type.TIME, dates()::timeOf);
  }

  Scalar timestamp(int index) {
    return as(index, Type.TIMESTAMP);
  }

  /** A number of seconds, as microseconds. */
  Scalar seconds(int index) {
    return convert(index, value -> moments().microseconds(numeric(value)));
  }

  /** Constant text must spell a number. Other values keep their type, and so all their places. */
  Scalar numeric(Scalar value) {
    boolean keeps =
        value.type().isNumber()
            || (value.type().is(Type.Kind.TEXT) && !(value instanceof Scalar.Constant));
    return keeps ? value : conversions().number(value);
  }

  private Scalar partOfTimestamp(int index, Type type, UnaryOperator<Scalar> part) {
    return convert(
        index,
        value ->
            value.type().isTimestamp()
                ? part.apply(conversions().assign(value, Type.TIMESTAMP))
                : conversions().implicit(value, type));
  }

  /** A position or a count in a text: anything below {@code lowest} counts as that. */
  Scalar count(int index, int lowest) {
    return clamp(whole(index), lowest);
  }

  Scalar clamp(Scalar whole, int lowest) {
    Scalar value = row.share(whole);
    Scalar low = Scalars.whole(lowest);
    Scalar high = Scalars.whole(LARGEST_COUNT);
    Scalar below = Scalars.test(LogicOperations.LESS, value, low);
    Scalar above = Scalars.test(LogicOperations.GREATER, value, high);
    boolean outside = below.equals(Scalars.TRUE) || above.equals(Scalars.TRUE);
    return Scalars.choose(
        List.of(new Scalar.When(below, low), new Scalar.When(above, high)),
        outside ? low : Conversions.cast(value, Type.INT32));
  }

  String constantText(int index) {
    return (String) constant(index, conversions()::text);
  }

  long constantWhole(int index) {
    return (Long) constant(index, conversions()::whole);
  }

  /** A constant number of decimal places. */
  int places(int index) {
    long places = constantWhole(index);
    if (places < 0 || places > Type.MOST_DIGITS) {
      throw problem(index, "a decimal has 0 to 38 places", "");
    }
    return (int) places;
  }

  /** One of these lower-case words, as a constant in any letter case. */
  String option(int index, List<String> choices) {
    String word = constantText(index);
    if (!choices.contains(Names.fold(word))) {
      throw problem(
          index,
          "no option " + Names.cite(word),
          "choose from " + choices.stream().map(Names::cite).collect(Collectors.joining(", ")));
    }
    return Names.fold(word);
  }

  private Object constant(int index, UnaryOperator<Scalar> conversion) {
    return convert(
        index,
        value ->
            Scalars.valueOf(conversion.apply(value))
                .orElseThrow(
                    () -> new Mismatch("this argument must be a constant or a parameter", "")));
  }

  Span span(int index) {
    return arguments.get(index).span();
  }

  Problem problem(int index, String message, String hint) {
    return new Problem(arguments.get(index).span(), message, hint);
  }

  Scalar apply(Operation operation, Type type, Scalar... operands) {
    return row.apply(operation, type, operands);
  }
}
