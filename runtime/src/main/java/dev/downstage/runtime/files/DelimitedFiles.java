package dev.downstage.runtime.files;

import dev.downstage.core.catalog.FileFormat;
import dev.downstage.core.catalog.FileShape;
import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Span;
import dev.downstage.core.type.Type;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Describes delimited text from a sample of it. The run then verifies every value. */
public final class DelimitedFiles {
  /** About how many characters are sampled. */
  private static final long SAMPLE = 16 << 20;

  private DelimitedFiles() {}

  public static FileShape describe(
      Path path, FileFormat.Delimited format, Map<String, Type> declared, Span span)
      throws IOException {
    try {
      FileShape.Layout layout = new LayoutFinder(path, format, declared.keySet(), span).find();
      try (Lines lines = new Lines(path, layout)) {
        return sample(lines, layout, format, declared, span);
      }
    } catch (Lines.Malformed malformed) {
      throw new Problem(span, String.valueOf(malformed.getMessage()));
    }
  }

  private static FileShape sample(
      Lines lines,
      FileShape.Layout layout,
      FileFormat.Delimited format,
      Map<String, Type> declared,
      Span span)
      throws IOException {
    Line first;
    do {
      first = lines.next().orElseThrow();
    } while (first.width() == 1 && first.filled() == 0);
    List<String> names = names(first, layout.header(), List.copyOf(declared.keySet()));
    List<Evidence> evidence = names.stream().map(name -> new Evidence(name, format, span)).toList();
    Optional<Line> row = layout.header() ? lines.nextRow(names.size(), true) : Optional.of(first);
    for (long sampled = 0;
        row.isPresent() && sampled < SAMPLE;
        row = lines.nextRow(names.size(), true)) {
      sampled += add(row.get(), evidence);
    }
    Optional<Character> mark = format.decimalMark().or(() -> decimalMark(layout, evidence));
    List<FileShape.Reading> readings = new ArrayList<>();
    for (int index = 0; index < names.size(); index++) {
      Optional<Type> type =
          Names.matches(names.get(index), declared.entrySet(), Map.Entry::getKey).stream()
              .findFirst()
              .map(Map.Entry::getValue);
      FileShape.Reading reading = evidence.get(index).reading(type, mark, row.isEmpty());
      boolean spare =
          layout.header() && !first.isFilled(index) && reading.type().is(Type.Kind.NULL);
      readings.add(
          spare ? new FileShape.Reading(Type.NULL, false, Optional.empty(), true) : reading);
    }
    return new FileShape.Delimited(
        layout,
        names.stream().map(name -> StoredColumn.plain(name, Type.STRING)).toList(),
        readings);
  }

  /** Where commas part the fields, they mark no decimals. */
  private static Optional<Character> decimalMark(FileShape.Layout layout, List<Evidence> evidence) {
    if (layout.delimiter() == ',') {
      return Optional.of('.');
    }
    return Stream.of(',', '.')
        .filter(mark -> evidence.stream().anyMatch(column -> column.proves(mark)))
        .findFirst();
  }

  /** With no header, the declared columns name the fields in order. */
  private static List<String> names(Line first, boolean header, List<String> declared) {
    return IntStream.range(0, first.width())
        .mapToObj(
            index ->
                header && first.isFilled(index)
                    ? first.text(index)
                    : !header && index < declared.size()
                        ? declared.get(index)
                        : "column_" + (index + 1))
        .toList();
  }

  /** Gives the line's length. */
  private static long add(Line line, List<Evidence> evidence) {
    long characters = line.width();
    for (int index = 0; index < line.width(); index++) {
      String field = line.fields().get(index);
      evidence.get(index).add(field);
      characters += field == null ? 0 : field.length();
    }
    return characters;
  }
}
