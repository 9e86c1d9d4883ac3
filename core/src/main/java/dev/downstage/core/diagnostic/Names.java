package dev.downstage.core.diagnostic;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Matches the names that users type, and suggests one when there is no match. */
public final class Names {
  private static final int MOST_LISTED = 12;

  private Names() {}

  public static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  public static String cite(String name) {
    return "\"" + name + "\"";
  }

  /** The candidates spelled exactly so or, failing that, those that differ only in letter case. */
  public static <T> List<T> matches(
      String name, Collection<T> candidates, Function<T, String> nameOf) {
    List<T> exact = candidates.stream().filter(each -> nameOf.apply(each).equals(name)).toList();
    return exact.isEmpty()
        ? candidates.stream().filter(each -> nameOf.apply(each).equalsIgnoreCase(name)).toList()
        : exact;
  }

  /** The one match, if any. Several are a problem. */
  public static <T> Optional<T> find(
      Text name, Collection<T> candidates, Function<T, String> nameOf) {
    List<T> matches = matches(name.value(), candidates, nameOf);
    if (matches.size() > 1) {
      throw new Problem(
          name.span(),
          name.cited() + " is ambiguous",
          "spell it exactly as one of " + list(matches.stream().map(nameOf).toList()));
    }
    return matches.stream().findFirst();
  }

  /** The one match; {@code kind} says what was looked for, such as "column". */
  public static <T> T require(
      String kind, Text name, Collection<T> candidates, Function<T, String> nameOf) {
    return find(name, candidates, nameOf)
        .orElseThrow(() -> unknown(kind, name, candidates.stream().map(nameOf).toList()));
  }

  public static Problem unknown(String kind, Text name, Collection<String> known) {
    return new Problem(name.span(), "no " + kind + " " + name.cited(), hint(name.value(), known));
  }

  /** The nearest known name, or all of them if there are few and none is near. */
  public static String hint(String name, Collection<String> known) {
    return nearest(name, known)
        .map(nearest -> "did you mean " + cite(nearest) + "?")
        .orElse(known.isEmpty() || known.size() > MOST_LISTED ? "" : "choose from " + list(known));
  }

  public static Optional<String> nearest(String name, Collection<String> known) {
    var distance = new DamerauLevenshteinDistance(Math.min(4, (name.length() + 2) / 3));
    return known.stream()
        .filter(each -> distance.apply(fold(name), fold(each)) >= 0)
        .min(Comparator.comparing(each -> distance.apply(fold(name), fold(each))));
  }

  public static String list(Collection<String> names) {
    return names.stream().map(Names::cite).collect(Collectors.joining(", "));
  }

  /** An enum constant as users spell it. */
  public static String of(Enum<?> constant) {
    return fold(constant.name());
  }

  public static <E extends Enum<E>> E choice(String kind, Text name, Class<E> choices) {
    return require(kind, name, List.of(choices.getEnumConstants()), Names::of);
  }

  /** "1 row", "2,000 rows". */
  public static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }
}
