package dev.downstage.core.function;

import dev.downstage.core.compute.Arithmetic;
import dev.downstage.core.compute.Conversions;
import dev.downstage.core.compute.FormattedTimes;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.scalar.TextOperations;
import dev.downstage.core.scalar.TimeOperations;
import dev.downstage.core.type.Type;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The conversion codes for dates, held as days, and for times, held as seconds since midnight. */
final class CalendarCodes {
  private static final Scalar DAY_ZERO = new Scalar.Constant(Type.DATE, LocalDate.of(1967, 12, 31));
  private static final Scalar SIXTY = Scalars.whole(60);
  private static final Pattern DATE =
      Pattern.compile("D([24])?(?:([-/.])(E|DMY|MDY|YMD)?(\\[[24],2,[24]])?)?");
  private static final String TIME =
      "(?:[01]?[0-9]|2[0-3])(?::[0-5][0-9]){0,2}"
          + "|(?:0?[1-9]|1[0-2])(?::[0-5][0-9]){0,2} ?[AaPp][Mm]?";

  private CalendarCodes() {}

  static Scalar writeDate(Texts texts, String code) {
    Arguments in = texts.in();
    String format = format(in, code);
    Scalar date = in.dates().addDays(DAY_ZERO, in.as(0, Type.INT64));
    Scalar text =
        texts.apply(
            TimeOperations.FORMAT, Conversions.cast(date, Type.TIMESTAMP), Scalars.text(format));
    return format.contains("%mmm") ? texts.asciiUpper(text) : text;
  }

  static Scalar readDate(Texts texts, String code) {
    Arguments in = texts.in();
    // No century is guessed, and a day or a month may have one digit.
    String format =
        format(in, code)
            .replaceAll("%y+", "%yyyy")
            .replace("%dd", "%d")
            .replaceAll("%mm(?!m)", "%m");
    return in.dates()
        .daysSince(FormattedTimes.parse(in.row(), in.text(0), format, Type.DATE), DAY_ZERO);
  }

  private static String format(Arguments in, String code) {
    Matcher parts = DATE.matcher(code);
    if (!parts.matches()) {
      throw unknown(in);
    }
    String year = Objects.requireNonNullElse(parts.group(1), "4");
    if (parts.group(2) == null) {
      return "%dd %mmm %" + "y".repeat(Integer.parseInt(year));
    }
    String order = Objects.requireNonNullElse(parts.group(3), "MDY").replace("E", "DMY");
    String widths = parts.group(4);
    if (widths != null) {
      year = String.valueOf(widths.charAt(1 + 2 * order.indexOf('Y')));
      if (widths.charAt(order.startsWith("Y") ? 5 : 1) != '2') {
        throw unknown(in);
      }
    }
    return String.join(parts.group(2), order.split("", 3))
        .replace("D", "%dd")
        .replace("M", "%mm")
        .replace("Y", "%" + "y".repeat(Integer.parseInt(year)));
  }

  private static Problem unknown(Arguments in) {
    return in.problem(
        1,
        "this conversion code is not supported",
        "choose from MX, MB, MX0C, MB0C, MT, MTS, a date code such as D, D2/ or D-YMD, and for"
            + " output MCU, MCL");
  }

  static Scalar writeTime(Texts texts, boolean withSeconds) {
    Arithmetic arithmetic = texts.in().arithmetic();
    Scalar given = texts.share(texts.in().as(0, Type.INT64));
    Scalar seconds =
        texts.checked(
            given,
            Conversions.between(given, Texts.ZERO, Scalars.whole(86_399)),
            "the seconds are not from 0 to 86399");
    Scalar minutes = texts.share(arithmetic.wholeQuotient(seconds, SIXTY));
    Scalar colon = Scalars.text(":");
    Scalar time =
        Texts.join(
            texts.padded(arithmetic.wholeQuotient(minutes, SIXTY), 2),
            colon,
            texts.padded(arithmetic.remainder(minutes, SIXTY), 2));
    return withSeconds
        ? Texts.join(time, colon, texts.padded(arithmetic.remainder(seconds, SIXTY), 2))
        : time;
  }

  static Scalar readTime(Texts texts) {
    Arithmetic arithmetic = texts.in().arithmetic();
    Scalar text = texts.text(0);
    Scalar valid = texts.checked(text, texts.matches(text, TIME), "the text is not a time of day");
    Scalar clock = Texts.join(texts.translate(valid, " AaPpMm", ""), Scalars.text(":0:0"));
    IntFunction<Scalar> part =
        number ->
            texts.number(
                texts.apply(TextOperations.FIELD, clock, Scalars.text(":"), Scalars.whole(number)));
    Scalar twelve = Scalars.whole(12);
    Scalar ofHalf = Conversions.cast(arithmetic.remainder(part.apply(1), twelve), Type.INT32);
    Scalar hours =
        Scalars.choose(
            List.of(
                new Scalar.When(texts.matches(valid, ".*[Aa].?"), ofHalf),
                new Scalar.When(texts.matches(valid, ".*[Pp].?"), texts.plus(ofHalf, twelve))),
            part.apply(1));
    Scalar minutes = texts.plus(arithmetic.multiply(hours, SIXTY), part.apply(2));
    return texts.plus(arithmetic.multiply(minutes, SIXTY), part.apply(3));
  }
}
