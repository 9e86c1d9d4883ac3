package dev.downstage.core.function;

import dev.downstage.core.diagnostic.Names;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Every function, by the section of the reference that lists it. */
public final class Functions {
  public record Section(String title, List<Definition> definitions) {}

  public static final List<Section> SECTIONS =
      List.of(
          new Section("NULL", NullFunctions.ALL),
          new Section("Text", TextFunctions.ALL),
          new Section("White space", TrimFunctions.ALL),
          new Section("Numbers", NumberFunctions.ALL),
          new Section("Dates and times", DateFunctions.ALL),
          new Section("Conversion", ConversionFunctions.ALL),
          new Section("The run", RunFunctions.ALL));

  private static final Map<String, Definition> BY_NAME =
      all().collect(Collectors.toUnmodifiableMap(each -> Names.fold(each.name()), each -> each));

  /** What users of SQL type out of habit. */
  private static final Map<String, String> ELSEWHERE =
      Map.of(
          "upper",
          "UpCase",
          "lower",
          "DownCase",
          "coalesce",
          "NullToValue",
          "nvl",
          "NullToValue",
          "substring",
          "Substrings1",
          "substr",
          "Substrings1",
          "replace",
          "Change",
          "year",
          "YearFromDate",
          "now",
          "CurrentTimestamp");

  private Functions() {}

  public static Stream<Definition> all() {
    return SECTIONS.stream().flatMap(section -> section.definitions().stream());
  }

  public static Optional<Definition> find(String name) {
    return Optional.ofNullable(BY_NAME.get(Names.fold(name)));
  }

  public static String suggest(String name, Collection<String> others) {
    return Names.hint(
        ELSEWHERE.getOrDefault(Names.fold(name), name),
        Stream.concat(all().map(Definition::name), others.stream()).toList());
  }

  /** The subscripts {@code text[start, length]}, {@code text[n]} and {@code text[d, k, n]}. */
  public static Definition subscript(int subscripts) {
    return find(List.of("Right", "Substrings1", "Field").get(subscripts - 1)).orElseThrow();
  }
}
