package dev.downstage.core.type;

import dev.downstage.core.diagnostic.Names;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A date or time format in DataStage's notation, such as {@code %dd/%mm/%yyyy}. */
public record TimeFormat(List<Part> parts) {
  private static final Pattern TOKEN =
      Pattern.compile(
          "%(?:(\\d{4})yy|\\((\\w+),\\s*s\\)|(ss?)\\.([0-6])|(yyyy|yy|m{1,4}|d{1,3}|e{3,4}|hh?|HH?|nn?|ss?|SSSSSS|SSS|aa|%))");

  private static final int DEFAULT_CUTOFF = 1900;

  public enum Unit {
    YEAR,
    YEAR_OF_CENTURY,
    MONTH,
    SHORT_MONTH_NAME,
    MONTH_NAME,
    DAY,
    DAY_OF_YEAR,
    SHORT_WEEKDAY_NAME,
    WEEKDAY_NAME,
    HOUR,
    HOUR_OF_TWELVE,
    HALF_OF_DAY,
    MINUTE,
    SECOND,
    FRACTION;

    public boolean ofDate() {
      return compareTo(HOUR) < 0;
    }
  }

  public sealed interface Part {}

  public record Literal(String text) implements Part {}

  /**
   * @param width the digits written, or 0 for as few as it takes
   * @param spaced whether spaces may stand for leading zeros on input
   * @param cutoff the first year that a two-digit year can mean
   */
  public record Token(Unit unit, int width, boolean spaced, int cutoff) implements Part {
    Token(Unit unit, int width) {
      this(unit, width, false, DEFAULT_CUTOFF);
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

  private static List<Part> partsOf(Matcher token) {
    if (token.group(1) != null) {
      return List.of(new Token(Unit.YEAR_OF_CENTURY, 2, false, Integer.parseInt(token.group(1))));
    }
    if (token.group(2) != null) {
      Token plain = token(token.group(2));
      return List.of(new Token(plain.unit(), plain.width(), true, plain.cutoff()));
    }
    if (token.group(3) != null) {
      int digits = Integer.parseInt(token.group(4));
      Token seconds = token(token.group(3));
      return digits == 0
          ? List.of(seconds)
          : List.of(seconds, new Literal("."), new Token(Unit.FRACTION, digits));
    }
    return List.of(token.group(5).equals("%") ? new Literal("%") : token(token.group(5)));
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
      case "eee" -> new Token(Unit.SHORT_WEEKDAY_NAME, 0);
      case "eeee" -> new Token(Unit.WEEKDAY_NAME, 0);
      case "h", "hh" -> new Token(Unit.HOUR, width);
      case "H", "HH" -> new Token(Unit.HOUR_OF_TWELVE, width);
      case "aa" -> new Token(Unit.HALF_OF_DAY, 0);
      case "n", "nn" -> new Token(Unit.MINUTE, width);
      case "s", "ss" -> new Token(Unit.SECOND, width);
      case "SSS", "SSSSSS" -> new Token(Unit.FRACTION, width);
      default -> throw unknown(name);
    };
  }

  public Stream<Token> tokens() {
    return parts.stream().filter(Token.class::isInstance).map(Token.class::cast);
  }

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
