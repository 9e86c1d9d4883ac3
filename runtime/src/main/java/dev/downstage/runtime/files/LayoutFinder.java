package dev.downstage.runtime.files;

import de.siegmar.fastcsv.reader.CsvReader;
import dev.downstage.core.catalog.FileFormat;
import dev.downstage.core.catalog.FileShape;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Span;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds a file's delimiter, and its header below any title. Where it cannot tell, it says so. */
record LayoutFinder(Path path, FileFormat.Delimited format, Set<String> declared, Span span) {
  private static final List<Character> DELIMITERS = List.of(',', '\t', ';', '|');
  private static final int SAMPLE = 200;
  private static final Pattern VALUE = Pattern.compile("[-+]?[0-9][-0-9.,/: ]*");

  /** The first lines as one delimiter splits them, and the width that most of them have. */
  private record Split(char delimiter, List<Line> lines, int width, long agreeing) {}

  FileShape.Layout find() throws IOException {
    List<Split> splits = new ArrayList<>();
    for (char delimiter : format.delimiter().map(List::of).orElse(DELIMITERS)) {
      splits.add(split(delimiter));
    }
    Split best =
        splits.stream()
            .filter(split -> split.width() > 1)
            .max(Comparator.comparing(Split::agreeing).thenComparing(Split::width))
            .orElse(splits.get(0));
    if (best.lines().isEmpty()) {
      throw new Problem(span, path + " is empty");
    }
    int skipped =
        format
            .skipRows()
            .orElseGet(
                () -> (int) (format.header() ? header(best) : best.lines().get(0)).number() - 1);
    boolean spaced =
        best.width() > 1
            && best.lines().stream()
                .filter(line -> line.number() > skipped)
                .allMatch(Line::isSpaced)
            && best.lines().stream()
                .anyMatch(line -> line.number() == skipped + 1 && line.isFilled(1));
    return new FileShape.Layout(
        best.delimiter(), spaced && format.header(), format.header(), skipped, lineEnd());
  }

  private Split split(char delimiter) throws IOException {
    try (CsvReader<Line> reader = Line.read(path, delimiter)) {
      List<Line> lines =
          reader.stream()
              .filter(line -> line.number() > format.skipRows().orElse(0))
              .limit(SAMPLE)
              .toList();
      Map.Entry<Integer, Long> usual =
          lines.stream()
              .collect(Collectors.groupingBy(Line::width, Collectors.counting()))
              .entrySet()
              .stream()
              .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry::getKey))
              .orElse(Map.entry(1, 0L));
      return new Split(delimiter, lines, usual.getKey(), usual.getValue());
    }
  }

  private Line header(Split split) {
    List<Line> lines = split.lines().stream().filter(line -> line.filled() > 0).toList();
    Line first = lines.isEmpty() ? split.lines().get(0) : lines.get(0);
    long fullest =
        lines.stream()
            .filter(line -> line.width() == split.width())
            .mapToLong(Line::filled)
            .max()
            .orElse(0);
    // A spreadsheet pads a title with delimiters, and a data frame leaves its first column unnamed.
    Line full =
        lines.stream()
            .filter(
                line ->
                    line.width() == split.width()
                        && line.filled() + (line.isFilled(0) ? 0 : 1) >= fullest)
            .findFirst()
            .orElse(first);
    if (full.equals(first) || isDeclared(first)) {
      return first;
    }
    int place = lines.indexOf(full);
    boolean setApart = full.number() - first.number() > place || first.text(0).startsWith("sep");
    boolean valuesFollow = lines.stream().skip(place + 1L).anyMatch(LayoutFinder::holdsValue);
    if (!holdsValue(full) && (setApart || valuesFollow || isDeclared(full))) {
      return full;
    }
    if (first.width() == split.width() && (first.filled() > 1 || holdsValue(full))) {
      return first;
    }
    throw new Problem(
        span,
        "cannot tell which line of "
            + path.getFileName()
            + " is its header: line "
            + first.number()
            + " has "
            + Names.count(first.filled(), "field")
            + " and line "
            + full.number()
            + " has "
            + full.width()
            + ", split at "
            + Names.cite(String.valueOf(split.delimiter())),
        "give skip_rows, the lines above the header, and the delimiter");
  }

  private boolean isDeclared(Line line) {
    Set<String> names =
        IntStream.range(0, line.width())
            .mapToObj(line::text)
            .map(Names::fold)
            .collect(Collectors.toSet());
    return !declared.isEmpty() && declared.stream().map(Names::fold).allMatch(names::contains);
  }

  private static boolean holdsValue(Line line) {
    return IntStream.range(0, line.width())
        .anyMatch(index -> VALUE.matcher(line.text(index)).matches());
  }

  private String lineEnd() throws IOException {
    try (InputStream bytes = Files.newInputStream(path)) {
      Matcher end =
          Pattern.compile("\r\n|\n|\r")
              .matcher(new String(bytes.readNBytes(1 << 16), StandardCharsets.ISO_8859_1));
      return end.find() ? end.group() : "\n";
    }
  }
}
