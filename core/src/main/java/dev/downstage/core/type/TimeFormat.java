package dev.downstage.core.type;

import dev.downstage.core.diagnostic.Names;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A date or time format in DataStage's notation, such as {@code %dd/%mm/%yyyy}. */
public record TimeFormat(List<Part> parts) {
  private static final String NAME =
      "\\d{4}yy|ss?\\.[0-6]|yyyy|yy|m{1,4}|d{1,3}|e{3,4}|e|E|WW?|hh?|HH?|nn?|ss?|SSSSSS|SSS|aa";

  private static final Pattern TOKEN =
      Pattern.compile("%(?:(" + NAME + ")|\\((" + NAME + "),([^)]*)\\)|%)");

  private static final int DEFAULT_CUTOFF = 1900;

  public enum Unit {
    YEAR("%yyyy"),
    YEAR_OF_CENTURY("%yy"),
    MONTH("%mm"),
    SHORT_MONTH_NAME("%mmm"),
    MONTH_NAME("%mmmm"),
    DAY("%dd"),
    DAY_OF_YEAR("%ddd"),
    /** By ISO 8601. */
    WEEK("%WW"),
    /** Monday is 1. */
    WEEKDAY("%E"),
    SHORT_WEEKDAY_NAME("%eee"),
    WEEKDAY_NAME("%eeee"),
    HOUR("%hh"),
    HOUR_OF_TWELVE("%HH"),
    HALF_OF_DAY("%aa"),
    MINUTE("%nn"),
    SECOND("%ss"),
    FRACTION("%SSSSSS");

    private final String spelling;

    Unit(String spelling) {
      this.spelling = spelling;
    }

    /** The plain token that writes all of it. */
    public String spelling() {
      return spelling;
    }

    public boolean isName() {
      return Set.of(SHORT_MONTH_NAME, MONTH_NAME, SHORT_WEEKDAY_NAME, WEEKDAY_NAME, HALF_OF_DAY)
          .contains(this);
    }

    public boolean ofDate() {
      return compareTo(HOUR) < 0;
    }
  }

  public sealed interface Part {}

  public record Literal(String text) implements Part {}

  /** What is done to a token's plain text. */
  public enum Style {
    PLAIN,
    UPPER_CASE,
    LOWER_CASE,
    NO_LEADING_ZEROS,
    /** Of a weekday's number. */
    SUNDAY_FIRST
  }

  /**
   * @param width the digits written, or 0 for as few as it takes
   * @param spaced whether spaces may stand for leading zeros on input
   * @param cutoff the first year that a two-digit year can mean
   * @param field the width that spaces fill: before a name, or after it if this is negative
   */
  public record Token(Unit unit, int width, boolean spaced, int cutoff, Style style, int field)
      implements Part {
    Token(Unit unit, int width, Style style) {
      this(unit, width, false, DEFAULT_CUTOFF, style, 0);
    }

    Token(Unit unit, int width) {
      this(unit, width, Style.PLAIN);
    }

    public boolean isPlain() {
      return style == Style.PLAIN && field == 0;
    }

    /** Whether input may leave out leading zeros. */
    public boolean isVariable() {
      return width == 0 || spaced || style == Style.NO_LEADING_ZEROS;
    }

    public int mostDigits() {
      return width == 0 ? 2 : width;
    }

    private Token styled(Style next) {
      return new Token(unit, width, spaced, cutoff, next, field);
    }
  }

  /** Throws {@link IllegalArgumentException}, with a message for the user, at an unknown token. */
  public static TimeFormat parse(String format) {
    List<Part> parts = new ArrayList<>();
    Matcher token = TOKEN.matcher(format);
    for (int position = 0; position < format.length(); ) {
      int percent = format.indexOf('%', position);
      if (percent != position) {
        int end = percent < 0 ? format.length() : percent;
        parts.add(new Literal(format.substring(position, end)));
        position = end;
      } else if (token.region(position, format.length()).lookingAt()) {
        parts.addAll(partsOf(token));
        position = token.end();
      } else {
        throw unknown(format.substring(position));
      }
    }
    return new TimeFormat(List.copyOf(parts));
  }

  private static IllegalArgumentException unknown(String rest) {
    return new IllegalArgumentException("the format has an unknown token at " + Names.cite(rest));
  }

  private static List<Part> partsOf(Matcher written) {
    String name = written.group(1) == null ? written.group(2) : written.group(1);
    if (name == null) {
      return List.of(new Literal("%"));
    }
    String[] nameAndPlaces = name.split("[.]", -1);
    boolean hasPlaces = nameAndPlaces.length > 1;
    Token token = token(nameAndPlaces[0]);
    String point = ".";
    for (String option :
        written.group(3) == null ? new String[0] : written.group(3).split(",", -1)) {
      if (hasPlaces && option.strip().matches("[cC]")) {
        point = option.strip().equals("c") ? "," : ".";
      } else {
        token =
            withOption(token, option.strip())
                .orElseThrow(
                    () ->
                        new IllegalArgumentException(
                            "%" + name + " has no option " + Names.cite(option.strip())));
      }
    }
    int places = hasPlaces ? Integer.parseInt(nameAndPlaces[1]) : 0;
    return places == 0
        ? List.of(token)
        : List.of(token, new Literal(point), new Token(Unit.FRACTION, places));
  }

  private static Optional<Token> withOption(Token token, String option) {
    Unit unit = token.unit();
    if (option.matches("[-+][0-9]{1,2}")
        && (unit == Unit.MONTH_NAME || unit == Unit.WEEKDAY_NAME)) {
      return Optional.of(
          new Token(unit, 0, false, token.cutoff(), token.style(), Integer.parseInt(option)));
    }
    if (unit.isName()) {
      return Optional.ofNullable(
              Map.of("u", Style.UPPER_CASE, "w", Style.LOWER_CASE, "t", Style.PLAIN).get(option))
          .filter(style -> style != Style.PLAIN || unit != Unit.HALF_OF_DAY)
          .map(token::styled);
    }
    if (option.equals("s")) {
      return Optional.of(new Token(unit, token.width(), true, token.cutoff(), token.style(), 0));
    }
    return option.equals("v") && (unit == Unit.DAY_OF_YEAR || unit == Unit.FRACTION)
        ? Optional.of(token.styled(Style.NO_LEADING_ZEROS))
        : Optional.empty();
  }

  private static Token token(String name) {
    int width = name.length() == 1 ? 0 : name.length();
    return switch (name) {
      case "yyyy" -> new Token(Unit.YEAR, width);
      case "yy" -> new Token(Unit.YEAR_OF_CENTURY, width);
      case "m", "mm" -> new Token(Unit.MONTH, width);
      case "mmm" -> new Token(Unit.SHORT_MONTH_NAME, 0);
      case "mmmm" -> new Token(Unit.MONTH_NAME, 0);
      case "d", "dd" -> new Token(Unit.DAY, width);
      case "ddd" -> new Token(Unit.DAY_OF_YEAR, width);
      case "W" -> new Token(Unit.WEEK, 2, Style.NO_LEADING_ZEROS);
      case "WW" -> new Token(Unit.WEEK, 2);
      case "e" -> new Token(Unit.WEEKDAY, 1, Style.SUNDAY_FIRST);
      case "E" -> new Token(Unit.WEEKDAY, 1);
      case "eee" -> new Token(Unit.SHORT_WEEKDAY_NAME, 0);
      case "eeee" -> new Token(Unit.WEEKDAY_NAME, 0);
      case "h", "hh" -> new Token(Unit.HOUR, width);
      case "H", "HH" -> new Token(Unit.HOUR_OF_TWELVE, width);
      case "aa" -> new Token(Unit.HALF_OF_DAY, 0);
      case "n", "nn" -> new Token(Unit.MINUTE, width);
      case "s", "ss" -> new Token(Unit.SECOND, width);
      case "SSS", "SSSSSS" -> new Token(Unit.FRACTION, width);
      default ->
          new Token(
              Unit.YEAR_OF_CENTURY,
              2,
              false,
              Integer.parseInt(name.substring(0, 4)),
              Style.PLAIN,
              0);
    };
  }

  public Stream<Token> tokens() {
    return parts.stream().filter(Token.class::isInstance).map(Token.class::cast);
  }

  /** For a format whose tokens are all plain. */
  public String format(LocalDateTime moment) {
    return parts.stream()
        .map(part -> part instanceof Token token ? format(token, moment) : ((Literal) part).text())
        .collect(Collectors.joining());
  }

  private static String format(Token token, LocalDateTime moment) {
    return switch (token.unit()) {
      case YEAR -> digits(moment.getYear(), token);
      case YEAR_OF_CENTURY -> digits(moment.getYear() % 100, token);
      case MONTH -> digits(moment.getMonthValue(), token);
      case SHORT_MONTH_NAME -> englishName(moment.getMonth()).substring(0, 3);
      case MONTH_NAME -> englishName(moment.getMonth());
      case DAY -> digits(moment.getDayOfMonth(), token);
      case DAY_OF_YEAR -> digits(moment.getDayOfYear(), token);
      case WEEK -> digits(moment.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR), token);
      case WEEKDAY -> digits(moment.getDayOfWeek().getValue(), token);
      case SHORT_WEEKDAY_NAME -> englishName(moment.getDayOfWeek()).substring(0, 3);
      case WEEKDAY_NAME -> englishName(moment.getDayOfWeek());
      case HOUR -> digits(moment.getHour(), token);
      case HOUR_OF_TWELVE -> digits(moment.get(ChronoField.CLOCK_HOUR_OF_AMPM), token);
      case HALF_OF_DAY -> moment.getHour() < 12 ? "AM" : "PM";
      case MINUTE -> digits(moment.getMinute(), token);
      case SECOND -> digits(moment.getSecond(), token);
      case FRACTION ->
          String.format(Locale.ROOT, "%09d", moment.getNano()).substring(0, token.width());
    };
  }

  public static String englishName(Enum<?> monthOrDay) {
    return monthOrDay.name().charAt(0) + Names.of(monthOrDay).substring(1);
  }

  private static String digits(int number, Token token) {
    String text = Integer.toString(number);
    return "0".repeat(Math.max(0, token.width() - text.length())) + text;
  }
}
