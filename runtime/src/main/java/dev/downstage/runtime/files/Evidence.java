package dev.downstage.runtime.files;

import dev.downstage.core.catalog.FileFormat;
import dev.downstage.core.catalog.FileShape;
import dev.downstage.core.compute.Computation;
import dev.downstage.core.compute.FormattedTimes;
import dev.downstage.core.compute.Mismatch;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Span;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.type.TextGrammar;
import dev.downstage.core.type.TimeFormat;
import dev.downstage.core.type.Type;
import dev.downstage.core.type.Types;
import dev.downstage.core.type.Values;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the values of one column could all spell. A reading that would change any of them is ruled
 * out, so {@code 007} stays text and money is never a double.
 */
final class Evidence {
  private static final Pattern NUMBER =
      Pattern.compile("-?(0|[1-9][0-9]*|(?=[.,]))(?:([.,])([0-9]+))?");
  private static final Pattern SCIENTIFIC =
      Pattern.compile("-?[0-9](\\.[0-9]+)?[eE][-+][0-9]{1,3}|-?inf|nan");

  /** Decimals up to this wide are the fast ones. */
  private static final int NARROW = 18;

  /** Testing a value against a format is slow, and every value is tested again by the run. */
  private static final int MOST_FORMAT_TESTS = 5000;

  private static final List<String> DATE_FORMATS =
      List.of(
          "%d/%m/%yyyy",
          "%m/%d/%yyyy",
          "%d-%m-%yyyy",
          "%m-%d-%yyyy",
          "%d.%m.%yyyy",
          "%yyyy-%m-%d",
          "%yyyy/%m/%d",
          "%d-%mmm-%yyyy",
          "%d %mmm %yyyy",
          "%d %mmmm %yyyy",
          "%mmm %d, %yyyy",
          "%mmmm %d, %yyyy");

  private static final List<String> TIME_FORMATS =
      List.of("", " %h:%nn", " %h:%nn:%ss", " %H:%nn %aa", " %H:%nn:%ss %aa");

  private static final Map<String, Pattern> SHAPES = new ConcurrentHashMap<>();

  private final String name;
  private final Span span;
  private final List<Type> standard =
      new ArrayList<>(
          List.of(Type.BOOLEAN, Type.DATE, Type.TIME, Type.TIMESTAMP, Type.TIMESTAMPTZ));
  private final List<String> formats;
  private final Set<String> tested = new HashSet<>();
  private final Set<String> marks = new HashSet<>();
  private boolean anyField;
  private String example = "";
  private boolean numeric;
  private boolean scientific;
  private boolean survivesAsDouble = true;

  private boolean fitsInt64 = true;
  private boolean couldGroupThousands = true;
  private int wholeDigits = 1;
  private int places;

  /**
   * @param isText whether the file itself says that the values are no numbers and no truth values
   */
  Evidence(String name, FileFormat format, boolean isText, Span span) {
    this.numeric = !isText;
    standard.removeIf(type -> isText && type.equals(Type.BOOLEAN));
    this.name = name;
    this.span = span;
    this.formats =
        format.dateFormat().map(List::of).orElse(DATE_FORMATS).stream()
            .flatMap(date -> TIME_FORMATS.stream().map(time -> date + time))
            .collect(Collectors.toCollection(ArrayList::new));
  }

  void add(@Nullable String field) {
    anyField |= field != null;
    if (field == null || field.isEmpty() || (!numeric && standard.isEmpty() && formats.isEmpty())) {
      return;
    }
    String value =
        field.startsWith(" ") || field.endsWith(" ") ? field.replaceAll("^ +| +$", "") : field;
    example = example.isEmpty() ? field : example;
    numeric = numeric && addNumber(value);
    standard.removeIf(
        type ->
            !TextGrammar.of(type).matcher(value).matches()
                || (type.equals(Type.BOOLEAN) && value.length() == 1));

    if (!formats.isEmpty()
        && tested.size() < (standard.isEmpty() ? MOST_FORMAT_TESTS : 1)
        && tested.add(value)) {
      formats.removeIf(format -> !spells(value, format));
    }
  }

  private boolean addNumber(String value) {
    Matcher number = NUMBER.matcher(value);
    if (value.isEmpty() || !number.matches()) {
      scientific = true;
      boolean matches = SCIENTIFIC.matcher(value).matches();
      survivesAsDouble &=
          !matches || value.endsWith("inf") || value.equals("nan") || isShortest(value);
      return matches;
    }
    String whole = number.group(1);
    survivesAsDouble &= value.length() <= 15 || isShortest(value.replace(',', '.'));
    wholeDigits = Math.max(wholeDigits, whole.length());
    if (number.group(2) == null) {
      fitsInt64 &= whole.length() <= NARROW || TextGrammar.parse(value, Type.INT64) != null;
    } else {
      example = marks.add(number.group(2)) ? value : example;
      places = Math.max(places, number.group(3).length());
      couldGroupThousands &= number.group(3).length() == 3 && whole.matches("[1-9][0-9]{0,2}");
    }
    return true;
  }

  /** Whether a double would be written back with the same digits. */
  private boolean isShortest(String number) {
    return survivesAsDouble
        && TextGrammar.parse(number, Type.DOUBLE) instanceof Double real
        && Values.shortest(real, Type.DOUBLE).compareTo(new BigDecimal(number)) == 0;
  }

  private boolean spells(String value, String format) {
    Pattern shape =
        SHAPES.computeIfAbsent(
            format,
            unused ->
                Pattern.compile(
                    FormattedTimes.pattern(TimeFormat.parse(format), Optional.empty())));
    if (!shape.matcher(value).matches()) {
      return false;
    }
    Computation row = new Computation(LocalDateTime.MIN, span);
    Mismatch.at(span, () -> FormattedTimes.parse(row, Scalars.text(value), format, typeOf(format)));
    return row.failures().isEmpty();
  }

  private static Type typeOf(String format) {
    return format.contains("%nn") ? Type.TIMESTAMP : Type.DATE;
  }

  /** Whether its numbers have this decimal mark, and cannot be read in any other way. */
  boolean proves(char mark) {
    return numeric && marks.equals(Set.of(String.valueOf(mark))) && !couldGroupThousands;
  }

  /**
   * @param mark the file's decimal mark, if it is known
   * @param whole whether every row has been seen
   */
  FileShape.Reading reading(Optional<Type> declared, Optional<Character> mark, boolean whole) {
    if (declared.isPresent() && !declared.get().isNumber() && !Types.hasDate(declared.get())) {
      return FileShape.Reading.of(declared.get());
    }
    boolean seen = !example.isEmpty();
    if (declared.map(Type::isNumber).orElse(seen && numeric)) {
      boolean comma = usesComma(mark);
      return new FileShape.Reading(
          declared.orElseGet(() -> numberType(comma)), comma, Optional.empty(), false);
    }
    if (!seen) {
      return FileShape.Reading.of(declared.orElse(whole && !anyField ? Type.NULL : Type.STRING));
    }
    if (!standard.isEmpty() || formats.isEmpty()) {
      Type inferred = standard.stream().findFirst().orElse(Type.STRING);
      return FileShape.Reading.of(declared.orElse(inferred));
    }
    List<String> distinct =
        formats.stream()
            .filter(
                format ->
                    !format.contains("mmmm") || !formats.contains(format.replace("mmmm", "mmm")))
            .toList();
    if (distinct.size() > 1) {
      throw new Problem(
          span,
          "the dates in column "
              + Names.cite(name)
              + ", such as "
              + example
              + ", could be day first or month first",
          "give date_format: \"%d/%m/%yyyy\" or \"%m/%d/%yyyy\", or declare the column a string");
    }
    return new FileShape.Reading(
        declared.orElse(typeOf(distinct.get(0))), false, Optional.of(distinct.get(0)), false);
  }

  /** Where semicolons part the fields, a point may group thousands. */
  void requirePlainPoint() {
    if (numeric && !scientific && couldGroupThousands && marks.equals(Set.of("."))) {
      throw new Problem(
          span,
          "in column "
              + Names.cite(name)
              + ", the point of "
              + example
              + " could mark decimals or thousands",
          "give decimal_mark: \".\" if it marks decimals, or decimal_mark: \",\" to keep the column"
              + " as text");
    }
  }

  private boolean usesComma(Optional<Character> mark) {
    if (mark.isEmpty() && numeric && marks.equals(Set.of(","))) {
      throw new Problem(
          span,
          "in column "
              + Names.cite(name)
              + ", the comma of "
              + example
              + " could mark decimals or thousands",
          "give decimal_mark: \",\", or declare the column a string");
    }
    return mark.equals(Optional.of(',')) && (marks.contains(",") || marks.contains("."));
  }

  private Type numberType(boolean comma) {
    if (marks.contains(comma ? "." : ",") || wholeDigits + places > Type.MOST_DIGITS) {
      return Type.STRING;
    }
    if (scientific) {
      return survivesAsDouble ? Type.DOUBLE : Type.STRING;
    }
    if (places == 0 && fitsInt64) {
      return Type.INT64;
    }
    // Some room is left for larger values past the sample.
    return new Type.Decimal(wholeDigits + places + 4 <= NARROW ? NARROW : Type.MOST_DIGITS, places);
  }
}
