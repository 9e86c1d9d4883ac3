package dev.downstage.core.function;

import dev.downstage.core.compute.Computation;
import dev.downstage.core.compute.Conversions;
import dev.downstage.core.compute.ErrorCode;
import dev.downstage.core.compute.FormattedTimes;
import dev.downstage.core.compute.TimeWriter;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.scalar.TextOperations;
import dev.downstage.core.type.Declaration;
import dev.downstage.core.type.TextGrammar;
import dev.downstage.core.type.Type;
import dev.downstage.core.type.Types;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Between text and other types, and the tests of whether that would work. */
final class ConversionFunctions {
  private static final List<Definition> OWN =
      List.of(
          toText(
              "DateToString(date, [format])",
              Type.DATE,
              "%yyyy-%mm-%dd",
              "DateToString('2024-02-29', '%dd %mmm %yyyy')",
              in -> in.date(0)),
          toText(
              "TimeToString(time, [format])",
              Type.TIME,
              "%hh:%nn:%ss",
              "TimeToString('21:30:00', '%H:%nn %aa')",
              in -> in.time(0)),
          toText(
              "TimestampToString(timestamp, [format])",
              Type.TIMESTAMP,
              "%yyyy-%mm-%dd %hh:%nn:%ss",
              "TimestampToString('2024-02-29 09:30:00.12', '%yyyy%mm%dd-%hh%nn%ss.3')",
              in -> in.as(0, Type.TIMESTAMP)),
          fromText("StringToDate", Type.DATE, "StringToDate('29/02/2024', '%dd/%mm/%yyyy')"),
          fromText("StringToTime", Type.TIME, "StringToTime('9.30 pm', '%H.%nn %aa')"),
          fromText(
              "StringToTimestamp", Type.TIMESTAMP, "StringToTimestamp('2024-02-29 09:30:00.120')"),
          Definition.of(
              "StrToTimestampOrInvalid(text)",
              "The same as StringToTimestamp without a format.",
              "StrToTimestampOrInvalid('2024-02-29 09:30:00')",
              in -> in.conversions().assign(in.text(0), Type.TIMESTAMP)),
          Definition.of(
              "StrToTimestampOrNull(text)",
              "The timestamp that the text spells, or else NULL.",
              "StrToTimestampOrNull('soon')",
              in -> orNull(in, Type.TIMESTAMP)),
          Definition.of(
              "StrToNum(text)",
              "The double that the text spells. Other text is a row error.",
              "StrToNum('1.5e3')",
              in -> in.conversions().assign(in.text(0), Type.DOUBLE)),
          Definition.of(
              "StrToNumOrNull(text)",
              "The double that the text spells, or else NULL.",
              "StrToNumOrNull('many')",
              in -> orNull(in, Type.DOUBLE)),
          Definition.of(
              "StrToNumOrZero(text)",
              "The double that the text spells, or 0 for other text.",
              "StrToNumOrZero('many')",
              in -> orElse(in, Scalars.real(0))),
          Definition.of(
              "StrToDecimalOrNull(text, precision, scale)",
              "The number, rounded to that decimal type; NULL if it is none or does not fit.",
              "StrToDecimalOrNull('12.345', 4, 2)",
              in -> orNull(in, decimalType(in))),
          Definition.of(
              "IsStrNum(text)",
              "The same as Num.",
              "IsStrNum('12a')",
              ConversionFunctions::isNumber),
          Definition.of(
              "DecimalToString(number, [option])",
              "The digits, padded with zeros to the type's precision. With `suppress_zero`, no"
                  + " leading or trailing zeros; with `fix_zero`, as decimal(38,10).",
              "DecimalToString(12.50, 'suppress_zero')",
              ConversionFunctions::decimalToString),
          Definition.of(
              "IsValid(type, text, [format])",
              "1 if the text converts to the type, else 0.",
              "IsValid('int8', '200')",
              ConversionFunctions::isValid),
          Definition.of(
              "Num(text)",
              "1 if the text is a number, else 0.",
              "Num('1.5e3')",
              ConversionFunctions::isNumber),
          validity("IsValidDate(value)", Type.DATE, "IsValidDate(StringToDate('2023-02-30'))"),
          validity("IsValidTime(value)", Type.TIME, "IsValidTime(StringToTime('23:59:59'))"),
          validity(
              "IsValidTimestamp(value)",
              Type.TIMESTAMP,
              "IsValidTimestamp(StringToTimestamp('soon'))"),
          // The second argument is about packed decimals of all zero bytes, which no flow holds.
          validity(
              "IsValidDecimal(value, [ignored])", Type.DEFAULT_DECIMAL, "IsValidDecimal(1 / 0)"));

  /** DataStage's names for types, where they are not ours. */
  private static final Map<String, String> TYPE_NAMES =
      Map.of(
          "dfloat",
          "double",
          "sfloat",
          "float",
          "ustring",
          "string",
          "raw",
          "string",
          "decimal",
          "decimal(38,10)");

  static final List<Definition> ALL =
      Stream.of(
              OWN,
              RoundingFunctions.ALL,
              DecimalDateFunctions.ALL,
              CodePointFunctions.ALL,
              VariantFunctions.ALL)
          .flatMap(List::stream)
          .toList();

  private ConversionFunctions() {}

  private static Definition toText(
      String signature,
      Type type,
      String standard,
      String example,
      Function<Arguments, Scalar> argument) {
    return Definition.of(
        signature,
        "The " + type + " as text, by default `" + standard + "`.",
        example,
        in -> {
          Scalar value = argument.apply(in);
          return TimeWriter.write(in.row(), value, in.has(1) ? format(in, 1, type) : standard);
        });
  }

  static String format(Arguments in, int index, Type type) {
    String format = in.constantText(index);
    in.convert(index, unused -> FormattedTimes.format(format, type));
    return format;
  }

  private static Definition fromText(String name, Type type, String example) {
    return Definition.of(
        name + "(text, [format])",
        "The " + type + " that the text spells. Other text is a row error.",
        example,
        in -> read(in, in.text(0), type, 1));
  }

  private static Scalar read(Arguments in, Scalar text, Type type, int formatIndex) {
    return in.has(formatIndex) && type.isTemporal()
        ? FormattedTimes.parse(in.row(), text, format(in, formatIndex, type), type)
        : in.conversions().assign(text, type);
  }

  static Scalar orNull(Arguments in, Type type) {
    return orElse(in, Scalars.nullOf(type));
  }

  /** Only the conversion is forgiven, and not a failure in computing its text. */
  private static Scalar orElse(Arguments in, Scalar fallback) {
    Scalar text = in.row().share(in.text(0));
    Computation.Attempt attempt =
        in.row().attempt(() -> in.conversions().assign(text, fallback.type()));
    return Scalars.choose(attempt.failed(), fallback, attempt.value());
  }

  private static Type decimalType(Arguments in) {
    long precision = in.constantWhole(1);
    int scale = in.places(2);
    if (precision < Math.max(1, scale) || precision > Type.MOST_DIGITS) {
      throw in.problem(1, "a decimal has 1 to 38 digits, and no fewer than its places", "");
    }
    return new Type.Decimal((int) precision, scale);
  }

  static Scalar isNumber(Arguments in) {
    return converts(
        in, in.row().share(in.text(0)), text -> in.conversions().assign(text, Type.DOUBLE));
  }

  private static Scalar isValid(Arguments in) {
    String name = Names.fold(in.constantText(0)).replace('[', '(').replace(']', ')');
    Scalar source = in.row().share(in.text(1));
    if (name.matches("uint(8|16|32|64)")) {
      return converts(in, source, text -> unsigned(in, text, Integer.parseInt(name.substring(4))));
    }
    Type type = Declaration.parse(new Text(TYPE_NAMES.getOrDefault(name, name), in.span(0))).type();
    return converts(in, source, text -> read(in, text, type, 2));
  }

  private static Scalar unsigned(Arguments in, Scalar text, int bits) {
    Scalar largest = Scalars.exact(BigDecimal.valueOf(2).pow(bits).subtract(BigDecimal.ONE));
    Scalar whole =
        in.apply(
            TextOperations.MATCHES,
            Type.BOOLEAN,
            text,
            Scalars.text(TextGrammar.of(Type.INT64).pattern()));
    return in.conversions()
        .checked(
            in.conversions().assign(text, new Type.Decimal(Type.MOST_DIGITS, 0)),
            value -> Scalars.and(whole, Conversions.between(value, Scalars.whole(0), largest)),
            ErrorCode.INVALID_VALUE,
            "the text is not a valid uint" + bits);
  }

  private static Scalar converts(Arguments in, Scalar text, UnaryOperator<Scalar> conversion) {
    Scalar failed = in.row().attempt(() -> conversion.apply(text)).failed();
    return Scalars.flag(Scalars.and(Scalars.isNotNull(text), Scalars.isNotTrue(failed)));
  }

  private static Definition validity(String signature, Type type, String example) {
    return Definition.of(
        signature,
        "0 if the value is NULL or computing it fails, else 1. The failure is no row error.",
        example,
        in -> {
          Computation.Attempt attempt =
              in.row()
                  .attempt(
                      () ->
                          in.convert(
                              0,
                              value ->
                                  isOfFamily(value.type(), type)
                                      ? value
                                      : in.conversions().assign(value, type)));
          return Scalars.flag(
              Scalars.and(Scalars.isNotTrue(attempt.failed()), Scalars.isNotNull(attempt.value())));
        });
  }

  private static boolean isOfFamily(Type type, Type family) {
    return !type.is(Type.Kind.NULL) && Types.common(type, family).isPresent();
  }

  private static Scalar decimalToString(Arguments in) {
    Set<String> options =
        in.has(1)
            ? Set.copyOf(List.of(Names.fold(in.constantText(1)).strip().split("\\s*,\\s*", -1)))
            : Set.of();
    if (!Set.of("suppress_zero", "fix_zero").containsAll(options)) {
      throw in.problem(
          1, "DecimalToString has no such option", "choose from \"suppress_zero\", \"fix_zero\"");
    }
    Scalar given = in.number(0);
    boolean suppress = options.contains("suppress_zero");
    boolean standard = given.type().isApproximate() || (!suppress && !options.isEmpty());
    Scalar number =
        in.row().share(standard ? in.conversions().assign(given, Type.DEFAULT_DECIMAL) : given);
    if (suppress) {
      return withoutTrailingZeros(in, number);
    }
    Type.Exact type = (Type.Exact) number.type();
    Scalar text = in.conversions().text(number);
    int width = type.precision() + (type.scale() == 0 ? 0 : 1);
    Scalar digits = in.apply(TextOperations.TRIM_START, Type.STRING, text, Scalars.text("-"));
    Scalar padded =
        in.apply(
            TextOperations.RIGHT,
            Type.STRING,
            Scalars.concatenate(List.of(Scalars.text("0".repeat(width)), digits)),
            Scalars.whole(width));
    Scalar negative = Scalars.test(LogicOperations.LESS, number, Scalars.whole(0));
    return Scalars.concatenate(
        List.of(Scalars.choose(negative, Scalars.text("-"), Scalars.text("")), padded));
  }

  /** The text of an integer or a decimal, with no zero at the end of its fraction. */
  static Scalar withoutTrailingZeros(Arguments in, Scalar exact) {
    Scalar text = in.conversions().text(exact);
    return ((Type.Exact) exact.type()).scale() == 0
        ? text
        : trimEnd(in, trimEnd(in, text, "0"), ".");
  }

  private static Scalar trimEnd(Arguments in, Scalar text, String character) {
    return in.apply(TextOperations.TRIM_END, Type.STRING, text, Scalars.text(character));
  }
}
