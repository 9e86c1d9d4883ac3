package dev.downstage.core.compute;

import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.scalar.TextOperations;
import dev.downstage.core.type.TimeFormat;
import dev.downstage.core.type.Type;
import dev.downstage.core.type.Types;
import java.time.DayOfWeek;
import java.time.Month;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Reads dates and times by a format. The text is respelled in the standard form and then converted
 * as any other, so that no database's own lenient parser is involved.
 */
public final class FormattedTimes {
  private final Computation row;
  private final TimeFormat format;
  private final Scalar source;

  private FormattedTimes(Computation row, TimeFormat format, Scalar source) {
    this.row = row;
    this.format = format;
    this.source = source;
  }

  /** The format, if a value of this type has all the parts that it names. */
  public static TimeFormat format(String written, Type type) {
    TimeFormat format;
    try {
      format = TimeFormat.parse(written);
    } catch (IllegalArgumentException unknown) {
      throw new Mismatch(
          String.valueOf(unknown.getMessage()), "tokens look like %yyyy-%mm-%dd %hh:%nn:%ss");
    }
    if (format.tokens().findAny().isEmpty()) {
      throw new Mismatch(
          "the format " + Names.cite(written) + " has no tokens",
          "tokens look like %yyyy-%mm-%dd %hh:%nn:%ss");
    }
    if (!type.isTimestamp()
        && format.tokens().anyMatch(token -> token.unit().ofDate() != type.is(Type.Kind.DATE))) {
      throw new Mismatch(
          "the format " + Names.cite(written) + " has a part that a " + type + " lacks",
          "%mm is the month and %nn the minute");
    }
    return format;
  }

  public static Scalar parse(Computation row, Scalar text, String written, Type type) {
    FormattedTimes reader = new FormattedTimes(row, format(written, type), row.share(text));
    List<Scalar> pieces = new ArrayList<>();
    if (Types.hasDate(type)) {
      pieces.addAll(reader.date());
    }
    if (type.is(Type.Kind.TIME)
        || reader.format.tokens().anyMatch(token -> !token.unit().ofDate())) {
      pieces.add(Scalars.text(pieces.isEmpty() ? "" : " "));
      pieces.addAll(reader.time());
    }
    String reason = "the text is not a valid " + type + " in the format " + written;
    return new Conversions(row).parse(reader.source, Scalars.concatenate(pieces), type, reason);
  }

  private List<Scalar> date() {
    Scalar year =
        padded(TimeFormat.Unit.YEAR).or(this::yearFromTwoDigits).orElseThrow(() -> lacks("year"));
    Optional<Scalar> month =
        padded(TimeFormat.Unit.MONTH)
            .or(() -> fromName(TimeFormat.Unit.SHORT_MONTH_NAME))
            .or(() -> fromName(TimeFormat.Unit.MONTH_NAME));
    Optional<Scalar> day = padded(TimeFormat.Unit.DAY);
    if (month.isPresent() && day.isPresent()) {
      return List.of(year, Scalars.text("-"), month.get(), Scalars.text("-"), day.get());
    }
    CountedDates counted = new CountedDates(row, year);
    return List.of(
        padded(TimeFormat.Unit.DAY_OF_YEAR)
            .map(counted::byDay)
            .or(() -> padded(TimeFormat.Unit.WEEK).map(week -> counted.byWeek(week, weekday())))
            .orElseThrow(() -> lacks(month.isEmpty() ? "month" : "day of the month")));
  }

  /** Monday is 1. */
  private Scalar weekday() {
    boolean sundayFirst =
        token(TimeFormat.Unit.WEEKDAY)
            .filter(token -> token.style() == TimeFormat.Style.SUNDAY_FIRST)
            .isPresent();
    return piece(TimeFormat.Unit.WEEKDAY)
        .map(
            digit ->
                sundayFirst
                    ? row.apply(
                        TextOperations.TRANSLATE,
                        Type.STRING,
                        digit,
                        Scalars.text("1234567"),
                        Scalars.text("7123456"))
                    : digit)
        .or(() -> fromName(TimeFormat.Unit.SHORT_WEEKDAY_NAME))
        .or(() -> fromName(TimeFormat.Unit.WEEKDAY_NAME))
        .orElseThrow(() -> lacks("day of the week to go with its week"));
  }

  private List<Scalar> time() {
    if (token(TimeFormat.Unit.HOUR).isPresent() && token(TimeFormat.Unit.HALF_OF_DAY).isPresent()) {
      throw lacks("12-hour clock, %H or %HH, to go with its %aa");
    }
    Scalar zero = Scalars.text("00");
    return List.of(
        padded(TimeFormat.Unit.HOUR).or(this::hourFromTwelve).orElseThrow(() -> lacks("hour")),
        Scalars.text(":"),
        padded(TimeFormat.Unit.MINUTE).orElse(zero),
        Scalars.text(":"),
        padded(TimeFormat.Unit.SECOND).orElse(zero),
        padded(TimeFormat.Unit.FRACTION)
            .map(digits -> Scalars.concatenate(List.of(Scalars.text("."), digits)))
            .orElse(Scalars.text("")));
  }

  private static Mismatch lacks(String part) {
    return new Mismatch("the format gives no " + part, "%mm is the month and %nn the minute");
  }

  private Optional<Scalar> yearFromTwoDigits() {
    return token(TimeFormat.Unit.YEAR_OF_CENTURY)
        .map(
            token -> {
              Scalar year = row.share(padded(token.unit()).orElseThrow());
              Scalar late =
                  Scalars.test(LogicOperations.AT_LEAST, year, digits(token.cutoff() % 100));
              int century = token.cutoff() / 100;
              return Scalars.concatenate(
                  List.of(Scalars.choose(late, digits(century), digits(century + 1)), year));
            });
  }

  private Optional<Scalar> fromName(TimeFormat.Unit unit) {
    return piece(unit)
        .map(name -> decode(lower(name), names(unit).stream().map(Names::fold).toList(), 1));
  }

  private Optional<Scalar> hourFromTwelve() {
    return padded(TimeFormat.Unit.HOUR_OF_TWELVE)
        .map(
            hour -> {
              Scalar half =
                  lower(
                      piece(TimeFormat.Unit.HALF_OF_DAY)
                          .orElseThrow(() -> lacks("%aa to go with its 12-hour clock")));
              List<String> hours =
                  IntStream.range(0, 24)
                      .mapToObj(
                          each -> twoDigitsOf((each + 11) % 12 + 1) + (each < 12 ? "am" : "pm"))
                      .toList();
              return decode(Scalars.concatenate(List.of(hour, half)), hours, 0);
            });
  }

  /** Only ASCII gets this far, so no collation is needed. */
  private Scalar lower(Scalar letters) {
    String upper = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    return row.apply(
        TextOperations.TRANSLATE,
        Type.STRING,
        letters,
        Scalars.text(upper),
        Scalars.text(Names.fold(upper)));
  }

  /** The place of the text in a list, as two digits. */
  private Scalar decode(Scalar text, List<String> spellings, int first) {
    Scalar shared = row.share(text);
    return Scalars.choose(
        IntStream.range(0, spellings.size())
            .mapToObj(
                index ->
                    new Scalar.When(
                        Scalars.test(
                            LogicOperations.EQUAL, shared, Scalars.text(spellings.get(index))),
                        digits(first + index)))
            .toList(),
        Scalars.nullOf(Type.STRING));
  }

  private static Scalar digits(int number) {
    return Scalars.text(twoDigitsOf(number));
  }

  private static String twoDigitsOf(int number) {
    return String.format(Locale.ROOT, "%02d", number);
  }

  /** The digits that stand for a unit, with any leading zeros that were left out. */
  private Optional<Scalar> padded(TimeFormat.Unit unit) {
    Optional<TimeFormat.Token> variable = token(unit).filter(TimeFormat.Token::isVariable);
    if (variable.isEmpty()) {
      return piece(unit);
    }
    int width = variable.get().mostDigits();
    return piece(unit)
        .map(
            digits ->
                row.apply(
                    TextOperations.RIGHT,
                    Type.STRING,
                    Scalars.concatenate(List.of(Scalars.text("0".repeat(width - 1)), digits)),
                    Scalars.whole(width)));
  }

  private Optional<TimeFormat.Token> token(TimeFormat.Unit unit) {
    return format.tokens().filter(token -> token.unit() == unit).findFirst();
  }

  /** The text that stands for a unit; NULL if the whole text does not have the format's shape. */
  private Optional<Scalar> piece(TimeFormat.Unit unit) {
    return token(unit)
        .map(
            token ->
                row.apply(
                    TextOperations.EXTRACT,
                    Type.STRING,
                    source,
                    Scalars.text(pattern(format, Optional.of(token)))));
  }

  /** A pattern for text of the format's shape, whose only group is the wanted token. */
  public static String pattern(TimeFormat format, Optional<TimeFormat.Token> wanted) {
    int group = wanted.map(format.parts()::indexOf).orElse(-1);
    StringBuilder pattern = new StringBuilder(" *");
    for (int index = 0; index < format.parts().size(); index++) {
      TimeFormat.Part part = format.parts().get(index);
      if (part instanceof TimeFormat.Token token) {
        pattern
            .append(spaces(token.spaced() ? token.mostDigits() - 1 : token.field()))
            .append(index == group ? "(" : "(?:")
            .append(shape(token))
            .append(')')
            .append(spaces(-token.field()));
      } else {
        pattern.append(TextOperations.quote(((TimeFormat.Literal) part).text()));
      }
    }
    return pattern + " *";
  }

  private static String shape(TimeFormat.Token token) {
    List<String> names = names(token.unit());
    if (!names.isEmpty()) {
      return names.stream().map(FormattedTimes::inAnyCase).collect(Collectors.joining("|"));
    }
    if (token.unit() == TimeFormat.Unit.WEEKDAY) {
      return "[1-7]";
    }
    return (token.isVariable() ? "[0-9]{1," : "[0-9]{") + token.mostDigits() + "}";
  }

  private static String spaces(int most) {
    return most <= 0 ? "" : most == 1 ? " ?" : " {0," + most + "}";
  }

  private static String inAnyCase(String name) {
    return name.chars()
        .mapToObj(
            letter ->
                "["
                    + (char) Character.toUpperCase(letter)
                    + (char) Character.toLowerCase(letter)
                    + "]")
        .collect(Collectors.joining());
  }

  private static List<String> names(TimeFormat.Unit unit) {
    return switch (unit) {
      case MONTH_NAME -> Arrays.stream(Month.values()).map(TimeFormat::englishName).toList();
      case WEEKDAY_NAME -> Arrays.stream(DayOfWeek.values()).map(TimeFormat::englishName).toList();
      case SHORT_MONTH_NAME -> shortened(names(TimeFormat.Unit.MONTH_NAME));
      case SHORT_WEEKDAY_NAME -> shortened(names(TimeFormat.Unit.WEEKDAY_NAME));
      case HALF_OF_DAY -> List.of("am", "pm");
      case YEAR,
          YEAR_OF_CENTURY,
          MONTH,
          DAY,
          DAY_OF_YEAR,
          WEEK,
          WEEKDAY,
          HOUR,
          HOUR_OF_TWELVE,
          MINUTE,
          SECOND,
          FRACTION ->
          List.of();
    };
  }

  private static List<String> shortened(List<String> names) {
    return names.stream().map(name -> name.substring(0, 3)).toList();
  }
}
