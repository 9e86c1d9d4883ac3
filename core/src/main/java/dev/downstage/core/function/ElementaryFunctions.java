package dev.downstage.core.function;

import dev.downstage.core.compute.Conversions;
import dev.downstage.core.compute.ErrorCode;
import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.NumberOperations;
import dev.downstage.core.scalar.Operation;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.type.Type;
import java.util.List;
import java.util.function.UnaryOperator;

/** Trigonometric and exponential functions of doubles. Angles are in radians. */
final class ElementaryFunctions {
  // A little inside where results leave a double, so that no site's rounding takes them out of it.
  private static final double HYPERBOLIC_LIMIT = 710.47586;
  private static final double GREATEST_EXPONENT = 709.78271;
  private static final double LEAST_EXPONENT = -745.13321;

  static final List<Definition> ALL =
      List.of(
          Definition.of(
              "Sin(number)",
              "The sine. An infinite angle is a row error.",
              "Sin(0)",
              in -> periodic(in, NumberOperations.SINE)),
          Definition.of(
              "Cos(number)",
              "The cosine. An infinite angle is a row error.",
              "Cos(0)",
              in -> periodic(in, NumberOperations.COSINE)),
          Definition.of(
              "Tan(number)",
              "The tangent. An infinite angle is a row error.",
              "Tan(0)",
              in -> periodic(in, NumberOperations.TANGENT)),
          Definition.of(
              "Asin(number)",
              "The arc sine. Anything but -1 to 1 is a row error.",
              "Asin(1)",
              in -> inverse(in, NumberOperations.ARC_SINE)),
          Definition.of(
              "Acos(number)",
              "The arc cosine. Anything but -1 to 1 is a row error.",
              "Acos(-1)",
              in -> inverse(in, NumberOperations.ARC_COSINE)),
          Definition.of(
              "Atan(number)",
              "The arc tangent.",
              "Atan(1)",
              in -> in.apply(NumberOperations.ARC_TANGENT, Type.DOUBLE, in.as(0, Type.DOUBLE))),
          Definition.of(
              "Atan2(y, x)",
              "The angle of the point, from minus pi to pi.",
              "Atan2(0, -1)",
              in ->
                  in.apply(
                      NumberOperations.ANGLE, Type.DOUBLE, coordinate(in, 0), coordinate(in, 1))),
          Definition.of(
              "Sinh(number)",
              "The hyperbolic sine. A result too large for a double is a row error.",
              "Sinh(0)",
              in ->
                  growing(
                      in, NumberOperations.HYPERBOLIC_SINE, -HYPERBOLIC_LIMIT, HYPERBOLIC_LIMIT)),
          Definition.of(
              "Cosh(number)",
              "The hyperbolic cosine. A result too large for a double is a row error.",
              "Cosh(0)",
              in ->
                  growing(
                      in, NumberOperations.HYPERBOLIC_COSINE, -HYPERBOLIC_LIMIT, HYPERBOLIC_LIMIT)),
          Definition.of(
              "Tanh(number)",
              "The hyperbolic tangent.",
              "Tanh(0)",
              in ->
                  in.apply(
                      NumberOperations.HYPERBOLIC_TANGENT, Type.DOUBLE, in.as(0, Type.DOUBLE))),
          Definition.of(
              "Exp(number)",
              "The power of e. A result too large or too small for a double is a row error.",
              "Exp(0)",
              in -> growing(in, NumberOperations.EXPONENTIAL, LEAST_EXPONENT, GREATEST_EXPONENT)),
          Definition.of(
              "Ldexp(number, exponent)",
              "The number times a power of 2. An exponent outside -1074 to 1023 is a row error.",
              "Ldexp(1.5, 3)",
              ElementaryFunctions::scaled));

  private ElementaryFunctions() {}

  private static Scalar periodic(Arguments in, Operation operation) {
    return partial(in, operation, angle -> isNotInfinite(in.row().share(size(in, angle))));
  }

  /** Said without a constant for infinity, which not every database has. */
  private static Scalar isNotInfinite(Scalar size) {
    return Scalars.or(
        Scalars.test(LogicOperations.AT_MOST, size, Scalars.real(Double.MAX_VALUE)),
        Scalars.test(NumberOperations.IS_NAN, size));
  }

  private static Scalar inverse(Arguments in, Operation operation) {
    return partial(
        in,
        operation,
        value -> Scalars.test(LogicOperations.AT_MOST, size(in, value), Scalars.real(1)));
  }

  private static Scalar partial(Arguments in, Operation operation, UnaryOperator<Scalar> defined) {
    String reason = operation.label() + " is not defined for this value";
    return in.apply(
        operation,
        Type.DOUBLE,
        in.conversions().checked(in.as(0, Type.DOUBLE), defined, ErrorCode.INVALID_VALUE, reason));
  }

  /** NaN and the infinities pass, as they do in arithmetic. */
  private static Scalar growing(Arguments in, Operation operation, double low, double high) {
    Scalar number =
        in.conversions()
            .checked(
                in.as(0, Type.DOUBLE),
                value ->
                    Scalars.or(
                        Conversions.between(value, Scalars.real(low), Scalars.real(high)),
                        Scalars.test(
                            LogicOperations.GREATER,
                            size(in, value),
                            Scalars.real(Double.MAX_VALUE))),
                ErrorCode.OUT_OF_RANGE,
                operation.label() + " of the value does not fit double");
    return in.apply(operation, Type.DOUBLE, number);
  }

  private static Scalar size(Arguments in, Scalar number) {
    return in.arithmetic().absolute(number);
  }

  /** Zero has no sign in a flow, but atan2(-0.0, -1) would be minus pi. */
  private static Scalar coordinate(Arguments in, int index) {
    Scalar value = in.row().share(in.as(index, Type.DOUBLE));
    return Scalars.choose(
        Scalars.test(LogicOperations.EQUAL, value, Scalars.real(0)), Scalars.real(0), value);
  }

  private static Scalar scaled(Arguments in) {
    Scalar number = in.as(0, Type.DOUBLE);
    Scalar exponent =
        in.conversions()
            .within(
                in.whole(1),
                -1074,
                1023,
                ErrorCode.OUT_OF_RANGE,
                "that power of 2 does not fit double");
    return in.arithmetic()
        .multiply(
            number,
            in.apply(
                NumberOperations.POWER,
                Type.DOUBLE,
                Scalars.real(2),
                in.arithmetic().real(exponent)));
  }
}
