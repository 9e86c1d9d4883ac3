package dev.downstage.core.function;

import dev.downstage.core.compute.FormattedTimes;
import dev.downstage.core.compute.Mismatch;
import dev.downstage.core.compute.TimeWriter;
import dev.downstage.core.scalar.CastOperations;
import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.scalar.TextOperations;
import dev.downstage.core.type.TimeFormat;
import dev.downstage.core.type.Type;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;

/** Dates and times that are stored as the digits of a number, such as 20240229. */
final class DecimalDateFunctions {
  private static final String DATE = "%yyyy%mm%dd";
  private static final String TIME = "%hh%nn%ss";

  static final List<Definition> ALL =
      List.of(
          toDecimal("Date", Type.DATE, DATE, "'2024-02-29'", in -> in.date(0)),
          toDecimal("Time", Type.TIME, TIME, "'09:30:15'", in -> in.time(0)),
          toDecimal(
              "Timestamp",
              Type.TIMESTAMP,
              DATE + TIME,
              "'2024-02-29 09:30:15'",
              in -> in.timestamp(0)),
          fromDecimal("Date", Type.DATE, DATE, "20240229"),
          fromDecimal("Time", Type.TIME, TIME, "93015"),
          fromDecimal("Timestamp", Type.TIMESTAMP, DATE + TIME, "20240229.093015"));

  private DecimalDateFunctions() {}

  private static Definition toDecimal(
      String name,
      Type type,
      String standard,
      String example,
      Function<Arguments, Scalar> argument) {
    return Definition.of(
        name + "ToDecimal(" + type + ", [format])",
        "The digits of the "
            + type
            + ", by default `"
            + standard
            + "`. The scale of the declared type that they go to places the point.",
        name + "ToDecimal(" + example + ")",
        in -> {
          Scalar value = argument.apply(in);
          String format = in.has(1) ? ConversionFunctions.format(in, 1, type) : standard;
          Type digits = new Type.Decimal(width(in, format), 0);
          Scalar read =
              in.apply(CastOperations.PARSE, digits, TimeWriter.write(in.row(), value, format));
          Scalar whole = value.nullable() ? read : read.present();
          int scale =
              in.wanted().orElse(digits) instanceof Type.Decimal decimal ? decimal.scale() : 0;
          return scale == 0
              ? whole
              : in.arithmetic().multiply(whole, Scalars.exact(BigDecimal.valueOf(1, scale)));
        });
  }

  private static Definition fromDecimal(String name, Type type, String standard, String example) {
    return Definition.of(
        "DecimalTo" + name + "(number, [format])",
        "The "
            + type
            + " that all the number's digits spell, by default as `"
            + standard
            + "`. The sign and the point are ignored.",
        "DecimalTo" + name + "(" + example + ")",
        in -> {
          Scalar text = in.convert(0, value -> textOf(in, in.numeric(value)));
          String format = in.has(1) ? ConversionFunctions.format(in, 1, type) : standard;
          if (TimeFormat.parse(format).tokens().anyMatch(TimeFormat.Token::isVariable)) {
            throw in.problem(1, "in a number, each part needs a fixed width", "write %dd, not %d");
          }
          return FormattedTimes.parse(in.row(), digits(in, text, width(in, format)), format, type);
        });
  }

  /** A double has no scale that would say how many of its places count. */
  private static Scalar textOf(Arguments in, Scalar number) {
    if (number.type().isApproximate()) {
      throw new Mismatch(
          "expected an integer or a decimal, but this is " + number.type(),
          "convert it with AsInteger or Fix");
    }
    return in.conversions().text(number);
  }

  /** With the leading zeros that a number loses. Too many digits stay, and so fail to be read. */
  private static Scalar digits(Arguments in, Scalar text, int width) {
    Scalar bare =
        in.apply(TextOperations.TRANSLATE, Type.STRING, text, Scalars.text("-."), Scalars.text(""));
    Scalar digits =
        in.row().share(in.apply(TextOperations.TRIM_START, Type.STRING, bare, Scalars.text("0")));
    Scalar padded = Scalars.concatenate(List.of(Scalars.text("0".repeat(width)), digits));
    return Scalars.choose(
        Scalars.test(
            LogicOperations.LESS,
            in.apply(TextOperations.LENGTH, Type.INT32, digits),
            Scalars.whole(width)),
        in.apply(TextOperations.RIGHT, Type.STRING, padded, Scalars.whole(width)),
        digits);
  }

  /** The most digits that the format writes. It must write nothing else. */
  private static int width(Arguments in, String format) {
    int width = 0;
    for (TimeFormat.Part part : TimeFormat.parse(format).parts()) {
      if (part instanceof TimeFormat.Token token && !token.unit().isName()) {
        width += token.mostDigits();
      } else if (part instanceof TimeFormat.Literal literal && literal.text().matches("[0-9]+")) {
        width += literal.text().length();
      } else {
        throw in.problem(
            1, "the format of a number can give only digits", "write it like " + DATE + TIME);
      }
    }
    if (width > Type.MOST_DIGITS) {
      throw in.problem(1, "a number has at most 38 digits", "");
    }
    return width;
  }
}
