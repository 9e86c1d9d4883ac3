package dev.downstage.core.function;

import dev.downstage.core.compute.Rounding;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Conversions of numbers that choose how many places to keep, and which way to round. */
final class RoundingFunctions {
  private static final int FIXED_PLACES = 4;

  static final List<Definition> ALL =
      List.of(
          Definition.of(
              "DecimalToDecimal(number, [rounding])",
              "The number, rounded to the declared type of the column or variable that it goes to,"
                  + " or else to decimal(38,10). The rounding is `round_inf` unless it is `ceil`,"
                  + " `floor` or `trunc_zero`.",
              "DecimalToDecimal(0.12345678901, 'ceil')",
              in -> toWanted(in, in.convert(0, in::numeric))),
          Definition.of(
              "DFloatToDecimal(double, [rounding])",
              "As DecimalToDecimal, of the double's shortest digits.",
              "DFloatToDecimal(2.5e-11, 'ceil')",
              in -> toWanted(in, in.convert(0, in::numeric))),
          Definition.of(
              "StringToDecimal(text, [rounding])",
              "As DecimalToDecimal, of the number that the text spells.",
              "StringToDecimal('12.5')",
              in -> toWanted(in, in.text(0))),
          Definition.of(
              "Int32FromDecimal(number, [rounding])",
              "The number, rounded to an int32 as by DecimalToDecimal.",
              "Int32FromDecimal(-1.5, 'ceil')",
              in -> in.conversions().assign(rounded(in, 0, mode(in)), Type.INT32)),
          Definition.of(
              "Fix(number, [places], [cut])",
              "A decimal of so many places, or four. It is rounded, unless `cut` is other than 0.",
              "Fix(2.71828, 3, 1)",
              RoundingFunctions::fix),
          Definition.of(
              "DecimalToDFloat(number, [option])",
              "A double. The option `fix_zero` changes nothing.",
              "DecimalToDFloat(12.50)",
              RoundingFunctions::toDouble),
          Definition.of(
              "NumToStr(number, places)",
              "The number as text, rounded to at most so many places.",
              "NumToStr(2.4996, 3)",
              in ->
                  ConversionFunctions.withoutTrailingZeros(
                      in, rounded(in, in.places(1), Rounding.Mode.ROUND_INF))),
          Definition.of(
              "NumToStrFixed(number, places)",
              "The number as text, with exactly so many places.",
              "NumToStrFixed(2.4996, 3)",
              RoundingFunctions::toFixedText),
          Definition.of(
              "DFloatToStringNoExp(double, places)",
              "The same as NumToStrFixed.",
              "DFloatToStringNoExp(1.5e21, 1)",
              RoundingFunctions::toFixedText));

  private RoundingFunctions() {}

  private static Rounding.Mode mode(Arguments in) {
    if (!in.has(1)) {
      return Rounding.Mode.ROUND_INF;
    }
    List<String> names = Arrays.stream(Rounding.Mode.values()).map(Names::of).toList();
    return Rounding.Mode.valueOf(in.option(1, names).toUpperCase(Locale.ROOT));
  }

  private static Scalar toWanted(Arguments in, Scalar value) {
    Rounding.Mode mode = mode(in);
    // Text for an integer would otherwise be rounded twice: 0.49999999999 to 0.5, and that to 1.
    Type.Decimal type =
        in.wanted()
            .filter(Type.Exact.class::isInstance)
            .map(
                wanted ->
                    wanted instanceof Type.Decimal decimal
                        ? decimal
                        : new Type.Decimal(Type.MOST_DIGITS, 0))
            .orElse(Type.DEFAULT_DECIMAL);
    return new Rounding(in.row(), mode).assign(value, type);
  }

  /** The first argument, as a decimal of exactly so many places. */
  private static Scalar rounded(Arguments in, int places, Rounding.Mode mode) {
    Scalar number = in.convert(0, in::numeric);
    int wholeDigits =
        number.type() instanceof Type.Exact
            ? Scalars.digits(number).wholeDigits() + 1
            : Type.MOST_DIGITS;
    return new Rounding(in.row(), mode).assign(number, Type.Decimal.inferred(wholeDigits, places));
  }

  private static Scalar fix(Arguments in) {
    boolean cuts = in.has(2) && in.constantWhole(2) != 0;
    return rounded(
        in,
        in.has(1) ? in.places(1) : FIXED_PLACES,
        cuts ? Rounding.Mode.TRUNC_ZERO : Rounding.Mode.ROUND_INF);
  }

  private static Scalar toDouble(Arguments in) {
    if (in.has(1)) {
      in.option(1, List.of("fix_zero"));
    }
    return in.as(0, Type.DOUBLE);
  }

  private static Scalar toFixedText(Arguments in) {
    return in.conversions().text(rounded(in, in.places(1), Rounding.Mode.ROUND_INF));
  }
}
