package dev.downstage.core.regex;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes a pattern with only literals, ranges, groups, counts and anchors, which PostgreSQL and RE2
 * read alike. Their dots and named classes differ, and some depend on the locale.
 */
final class SharedSyntax {
  /** PostgreSQL takes no larger count. */
  private static final int LARGEST_COUNT = 255;

  /** RE2 refuses nested counts whose product passes 1000. */
  private static final int LARGEST = 1000;

  private SharedSyntax() {}

  /** Lazy counts come out greedy, which changes where a match ends but not whether there is one. */
  static Optional<String> of(Term term) {
    return term.size() <= LARGEST && term.parts().allMatch(SharedSyntax::isShared)
        ? Optional.of(write(term))
        : Optional.empty();
  }

  private static boolean isShared(Term term) {
    if (term instanceof Term.Repeat repeat) {
      return repeat.most().orElse(repeat.least()) <= LARGEST_COUNT;
    }
    if (term instanceof Term.Letters letters) {
      return !letters.ranges().isEmpty()
          && listed(letters).ranges().stream()
              .flatMapToInt(range -> IntStream.of(range.first(), range.last()))
              .noneMatch(letter -> Character.getType(letter) == Character.SURROGATE);
    }
    return !term.equals(Term.Anchor.WORD_EDGE) && !term.equals(Term.Anchor.NO_WORD_EDGE);
  }

  private static String write(Term term) {
    if (term instanceof Term.Letters letters) {
      return set(letters);
    }
    if (term instanceof Term.Anchor anchor) {
      return anchor == Term.Anchor.START ? "^" : "$";
    }
    if (term instanceof Term.Repeat repeat) {
      String body = write(repeat.body());
      boolean whole = repeat.body() instanceof Term.Letters || repeat.body() instanceof Term.Choice;
      return (whole ? body : "(?:" + body + ")") + count(repeat.least(), repeat.most());
    }
    Stream<String> children = term.children().stream().map(SharedSyntax::write);
    return term instanceof Term.Choice
        ? children.collect(Collectors.joining("|", "(?:", ")"))
        : children.collect(Collectors.joining());
  }

  private static String count(int least, OptionalInt most) {
    if (most.isEmpty()) {
      return least == 0 ? "*" : least == 1 ? "+" : "{" + least + ",}";
    }
    return "{" + least + (most.getAsInt() == least ? "" : "," + most.getAsInt()) + "}";
  }

  private static boolean isNegated(Term.Letters letters) {
    return letters.contains(Character.MAX_CODE_POINT);
  }

  private static Term.Letters listed(Term.Letters letters) {
    return isNegated(letters) ? letters.complement() : letters;
  }

  private static String set(Term.Letters letters) {
    List<Term.Range> ranges = listed(letters).ranges();
    if (ranges.isEmpty()) {
      return "(?:[^a]|a)";
    }
    int first = ranges.get(0).first();
    if (letters.equals(Term.Letters.of(first))) {
      return letter(first);
    }
    return ranges.stream()
        .map(
            range ->
                letter(range.first())
                    + (range.last() == range.first() ? "" : "-" + letter(range.last())))
        .collect(Collectors.joining("", isNegated(letters) ? "[^" : "[", "]"));
  }

  /** Codes are octal, since PostgreSQL reads the "a" of {@code \x01a} as a third digit. */
  private static String letter(int letter) {
    if (letter < ' ') {
      return "\\0" + letter / 8 + letter % 8;
    }
    return ("\\.[]{}()*+?^$|-".indexOf(letter) >= 0 ? "\\" : "") + Character.toString(letter);
  }
}
