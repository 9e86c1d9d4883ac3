package dev.downstage.core.compute;

import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.scalar.CastOperations;
import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.NumberOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.scalar.TextOperations;
import dev.downstage.core.scalar.TimeOperations;
import dev.downstage.core.type.Declaration;
import dev.downstage.core.type.TextGrammar;
import dev.downstage.core.type.Type;
import dev.downstage.core.type.Types;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Converts a value to a type. What does not fit is a failure, never a nearby value. */
public final class Conversions {
  private final Computation row;

  public Conversions(Computation row) {
    this.row = row;
  }

  /** As when a value is stored in a column of that declaration. */
  public Scalar assign(Scalar value, Declaration declared) {
    Scalar converted = assign(value, declared.type());
    if (declared.nullable() || !converted.nullable()) {
      return converted;
    }
    Scalar shared = row.share(converted);
    row.fail(Scalars.isNull(shared), ErrorCode.NULL_VALUE, "NULL is not allowed", Optional.empty());
    return shared.present();
  }

  public Scalar assign(Scalar value, Type type) {
    Type from = value.type();
    if (from.equals(type)) {
      return value;
    }
    if (from.is(Type.Kind.NULL)) {
      return Scalars.nullOf(type);
    }
    if (type.is(Type.Kind.TEXT)) {
      return fitText(text(value), type);
    }
    if (from.is(Type.Kind.TEXT) && !type.is(Type.Kind.BINARY)) {
      return parse(value, type);
    }
    if (type.isNumber() && (from.isNumber() || from.is(Type.Kind.BOOLEAN))) {
      return fitNumber(value, type);
    }
    if (type.is(Type.Kind.BOOLEAN) && from.isNumber()) {
      return condition(value);
    }
    if ((Types.hasDate(from) && type.isTimestamp())
        || (from.is(Type.Kind.TIME) && type.is(Type.Kind.TIME))) {
      return fitClock(value, (Type.Clock) type);
    }
    String hint =
        from.isTimestamp() && type.isTemporal()
            ? "use TimestampToDate or TimestampToTime to drop a part"
            : "";
    throw new Mismatch("expected " + type + ", but this is " + from, hint);
  }

  /**
   * As {@link #assign}, where the user did not ask for a conversion. Constant text that is no such
   * value is then a mistake in the flow, not in the data.
   */
  public Scalar implicit(Scalar value, Type type) {
    if (!(value instanceof Scalar.Constant constant && constant.value() instanceof String text)) {
      return assign(value, type);
    }
    Computation.Attempt attempt =
        row.under(Computation.Guard.ALWAYS, () -> row.attempt(() -> assign(value, type)));
    if (attempt.failed().equals(Scalars.TRUE)) {
      throw new Mismatch(Names.cite(text) + " is not a valid " + type, spelling(type));
    }
    return attempt.value();
  }

  private static String spelling(Type type) {
    if (type.is(Type.Kind.TIME)) {
      return "write it like 23:59:00";
    }
    return type.isTemporal()
        ? "write it like 2024-01-31" + (type.isTimestamp() ? " 23:59:00" : "")
        : "";
  }

  /** To the type that {@link Types#common} gave. Inferred precision is never a row error. */
  public Scalar widen(Scalar value, Type type) {
    return value.type() instanceof Type.Exact && type instanceof Type.Exact
        ? cast(value, type)
        : assign(value, type);
  }

  /** A decimal of undeclared precision gets one; anything else is left alone. */
  public Scalar settle(Scalar value) {
    return value.type().is(Type.Kind.UNDECLARED_DECIMAL)
        ? settle(value, Type.DEFAULT_DECIMAL)
        : value;
  }

  public Scalar settle(Scalar value, Type.Decimal type) {
    Scalar source = row.share(value);
    return row.requireResult(
        source,
        row.apply(CastOperations.SETTLE, type, source),
        ErrorCode.TOO_MANY_PLACES,
        "the value has more places or digits than "
            + type
            + "; declare a type that holds it in the source's \"columns\"");
  }

  /** An integer, a decimal or a double. */
  public Scalar number(Scalar value) {
    Type from = value.type();
    return switch (from.kind()) {
      case INTEGER, DECIMAL, DOUBLE -> value;
      case FLOAT -> cast(value, Type.DOUBLE);
      case UNDECLARED_DECIMAL -> settle(value);
      case BOOLEAN -> Scalars.flag(value.nullable() ? row.share(value) : value);
      case NULL -> Scalars.nullOf(Type.INT32);
      case TEXT ->
          Scalars.valueOf(value)
              .map(text -> numberIn((String) text))
              .orElseGet(() -> parseExactly(value, Type.DEFAULT_DECIMAL));
      case BINARY, DATE, TIME, TIMESTAMP, TIMESTAMPTZ ->
          throw new Mismatch("expected a number, but this is " + from, "");
    };
  }

  /** An integer, rounded if need be. */
  public Scalar whole(Scalar value) {
    Scalar number = number(value);
    return number.type() instanceof Type.Int ? number : assign(number, Type.INT64);
  }

  /** The number that a piece of text spells, with a type of its own size. */
  public static Scalar numberIn(String text) {
    if (text.length() <= TextGrammar.LONGEST_NUMBER
        && TextGrammar.of(Type.DEFAULT_DECIMAL).matcher(text).matches()) {
      BigDecimal number = new BigDecimal(text.strip());
      if (Math.max(number.precision(), number.scale()) > Type.MOST_DIGITS) {
        throw new Mismatch("a number has at most 38 digits", "");
      }
      return Scalars.exact(number);
    }
    if (TextGrammar.parse(text, Type.DOUBLE) instanceof Double real) {
      return Scalars.real(real);
    }
    throw new Mismatch("expected a number, but " + Names.cite(text) + " is not one", "");
  }

  /** Any number but zero is true. */
  public Scalar condition(Scalar value) {
    if (value.type().is(Type.Kind.BOOLEAN) || value.type().is(Type.Kind.NULL)) {
      return assign(value, Type.BOOLEAN);
    }
    if (!value.type().isNumber()) {
      throw new Mismatch(
          "expected a condition, but this is " + value.type(), "compare it with something");
    }
    return Scalars.conditionOf(value)
        .orElseGet(
            () -> {
              Scalar number = number(value);
              return Scalars.test(LogicOperations.NOT_EQUAL, number, zero(number));
            });
  }

  /** A zero that the number can be compared with. */
  public static Scalar zero(Scalar number) {
    return number.type().isApproximate() ? Scalars.real(0) : Scalars.whole(0);
  }

  public Scalar text(Scalar value) {
    return switch (value.type().kind()) {
      case TEXT -> value;
      case NULL -> Scalars.nullOf(Type.STRING);
      case FLOAT, DOUBLE -> row.apply(CastOperations.DOUBLE_TO_TEXT, Type.STRING, value);
      case BOOLEAN,
          INTEGER,
          DECIMAL,
          UNDECLARED_DECIMAL,
          BINARY,
          DATE,
          TIME,
          TIMESTAMP,
          TIMESTAMPTZ ->
          row.apply(CastOperations.TO_TEXT, Type.STRING, value);
    };
  }

  private Scalar fitText(Scalar text, Type type) {
    if (!(type instanceof Type.Chars chars)) {
      return Scalars.retype(text, type);
    }
    Type.Chars from = text.type() instanceof Type.Chars known ? known : Type.STRING;
    Scalar bare =
        chars.padded() && !from.padded()
            ? row.apply(TextOperations.TRIM_END, from, text, Scalars.text(" "))
            : text;
    if (from.length() <= chars.length()) {
      return Scalars.retype(bare, type);
    }
    Scalar shared = row.share(bare);
    Scalar length = row.apply(TextOperations.LENGTH, Type.INT32, shared);
    Scalar tooLong = Scalars.test(LogicOperations.GREATER, length, Scalars.whole(chars.length()));
    row.fail(tooLong, ErrorCode.TOO_LONG, "the text is too long for " + type, Optional.of(shared));
    // PostgreSQL refuses to insert a constant that is too long, even if there is no row.
    return tooLong.equals(Scalars.TRUE) ? Scalars.nullOf(type) : Scalars.retype(shared, type);
  }

  private Scalar parse(Scalar text, Type type) {
    if (type.is(Type.Kind.UNDECLARED_DECIMAL)) {
      return cast(parseExactly(text, Type.DEFAULT_DECIMAL), type);
    }
    Type read =
        type instanceof Type.Clock
            ? new Type.Clock(type.kind(), Type.MICROSECONDS)
            : type.isApproximate() ? Type.DOUBLE : type;
    Scalar source = row.share(text);
    return assign(parse(source, source, read, "the text is not a valid " + type), type);
  }

  /** Reads {@code standard}, a respelling of {@code source} that is NULL if there is none. */
  public Scalar parse(Scalar source, Scalar standard, Type type, String reason) {
    return row.requireResult(
        source, row.apply(CastOperations.PARSE, type, standard), ErrorCode.INVALID_VALUE, reason);
  }

  /** Text as a decimal whose scale nobody chose, so that rounding would be a silent change. */
  public Scalar parseExactly(Scalar text, Type.Decimal type) {
    Scalar source = row.share(text);
    Scalar value = parse(source, type);
    Scalar fits =
        row.apply(
            TextOperations.MATCHES,
            Type.BOOLEAN,
            source,
            Scalars.text(TextGrammar.withinPlaces(type.scale())));
    row.fail(
        Scalars.not(fits),
        ErrorCode.TOO_MANY_PLACES,
        "the number has more places than " + type + "; declare the column's type",
        Optional.of(source));
    return value;
  }

  private Scalar fitNumber(Scalar value, Type type) {
    if (value.type().is(Type.Kind.UNDECLARED_DECIMAL) && !(type instanceof Type.Int)) {
      if (type.isApproximate()) {
        return fitNumber(cast(value, Type.DOUBLE), type);
      }
      if (type instanceof Type.Decimal decimal && decimal.scale() > Type.DEFAULT_DECIMAL.scale()) {
        return settle(value, decimal);
      }
    }
    if (value.type().isApproximate() && type instanceof Type.Decimal) {
      Scalar source = row.share(value);
      return row.requireResult(
          source,
          row.apply(CastOperations.DOUBLE_TO_DECIMAL, type, source),
          ErrorCode.OUT_OF_RANGE,
          outOfRange(type));
    }
    Scalar number = number(value);
    if (type instanceof Type.Exact exact) {
      return number.type().isApproximate()
          ? doubleToInteger(number, exact)
          : fitExact(number, exact);
    }
    if (type.is(Type.Kind.UNDECLARED_DECIMAL) && number.type().isApproximate()) {
      return cast(fitNumber(value, Type.DEFAULT_DECIMAL), type);
    }
    return type.is(Type.Kind.FLOAT) && number.type().isApproximate()
        ? doubleToFloat(number)
        : cast(number, type);
  }

  /** Rounds half away from zero. */
  public Scalar round(Scalar exact, int places) {
    Type.Exact from = Scalars.digits(exact);
    return from.scale() <= places
        ? exact
        : row.apply(
            NumberOperations.ROUND, Type.Decimal.inferred(from.wholeDigits() + 1, places), exact);
  }

  private Scalar fitExact(Scalar number, Type.Exact type) {
    Scalar rounded = round(number, type.scale());
    Type.Exact from = Scalars.digits(rounded);
    if (type.holds(from.largest()) && type.holds(from.smallest())) {
      return cast(rounded, type);
    }
    Scalar shared = row.share(rounded);
    // Bounds at the value's own scale, since comparing across scales can overflow 38 digits.
    Scalar low = Scalars.exact(type.smallest().setScale(from.scale(), RoundingMode.DOWN));
    Scalar high = Scalars.exact(type.largest().setScale(from.scale(), RoundingMode.DOWN));
    return castIf(between(shared, low, high), shared, shared, type);
  }

  public static Scalar between(Scalar shared, Scalar low, Scalar high) {
    return Scalars.and(
        Scalars.test(LogicOperations.AT_LEAST, shared, low),
        Scalars.test(LogicOperations.AT_MOST, shared, high));
  }

  /**
   * The value, failing the rows on which it does not pass the test. It is NULL on those, so that
   * nothing computed from it can raise an error.
   */
  public Scalar checked(Scalar value, UnaryOperator<Scalar> test, ErrorCode code, String reason) {
    Scalar shared = row.share(value);
    return row.share(
        row.require(test.apply(shared), () -> shared, shared.type(), code, reason, shared));
  }

  /** As {@link #checked}, for an integer that must lie between two others. */
  public Scalar within(Scalar whole, long low, long high, ErrorCode code, String reason) {
    return checked(
        whole, value -> between(value, Scalars.whole(low), Scalars.whole(high)), code, reason);
  }

  private Scalar doubleToInteger(Scalar number, Type.Exact type) {
    Scalar source = row.share(number);
    Scalar rounded = row.share(row.apply(NumberOperations.ROUND, Type.DOUBLE, source));
    double limit = -type.smallest().doubleValue();
    Scalar fits =
        Scalars.and(
            Scalars.test(LogicOperations.AT_LEAST, rounded, Scalars.real(-limit)),
            Scalars.test(LogicOperations.LESS, rounded, Scalars.real(limit)));
    return castIf(fits, rounded, source, type);
  }

  private Scalar doubleToFloat(Scalar number) {
    Scalar source = row.share(number);
    Scalar size = row.share(row.apply(NumberOperations.ABSOLUTE, Type.DOUBLE, source));
    // Everything that rounds to a float other than zero or infinity.
    double smallest = Math.nextUp(Float.MIN_VALUE / 2.0);
    double largest = Math.nextDown(Float.MAX_VALUE + Math.ulp(Float.MAX_VALUE) / 2.0);
    Scalar fits =
        Scalars.or(
            between(size, Scalars.real(smallest), Scalars.real(largest)),
            Scalars.test(LogicOperations.EQUAL, size, Scalars.real(0)),
            Scalars.test(LogicOperations.GREATER, size, Scalars.real(Double.MAX_VALUE)));
    return castIf(fits, source, source, Type.FLOAT);
  }

  private Scalar castIf(Scalar fits, Scalar value, Scalar sample, Type type) {
    return row.require(
        fits, () -> cast(value, type), type, ErrorCode.OUT_OF_RANGE, outOfRange(type), sample);
  }

  private static String outOfRange(Type type) {
    return "the value does not fit " + type;
  }

  private Scalar fitClock(Scalar value, Type.Clock type) {
    int digits = value.type() instanceof Type.Clock clock ? clock.digits() : 0;
    Scalar converted =
        value.type().is(type.kind())
            ? value
            : cast(value, new Type.Clock(type.kind(), Type.MICROSECONDS));
    return digits > type.digits()
        ? row.apply(TimeOperations.CUT_FRACTION, type, converted)
        : Scalars.retype(converted, type);
  }

  /** For a value that is known to fit. */
  public static Scalar cast(Scalar value, Type type) {
    return value.type().equals(type) ? value : Scalars.call(CastOperations.CAST, type, value);
  }
}
