package dev.downstage.runtime.files;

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
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds a file's delimiter, and its header below any title. Where it cannot tell, it says so. */
record LayoutFinder(Path path, FileFormat.Delimited format, Set<String> declared, Span span) {
  private static final List<Character> DELIMITERS = List.of(',', '\t', ';', '|');
  private static final int SAMPLE = 200;
  private static final Pattern VALUE = Pattern.compile("[-+]?[0-9][-0-9.,/: ]*");

  /**
   * The first lines as one delimiter splits them.
   *
   * @param lines those that hold anything
   * @param blanks the numbers of the others
   * @param width what most of the lines have, as do {@code agreeing} of them
   * @param fault why there are no lines, if there are none
   */
  private record Split(
      char delimiter, List<Line> lines, Set<Long> blanks, int width, long agreeing, String fault) {}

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
      throw new Problem(span, best.fault());
    }
    Line header = format.skipRows().isPresent() ? best.lines().get(0) : header(best);
    boolean spaced =
        format
            .spaced()
            .orElse(
                format.header()
                    && header.isFilled(1)
                    && best.lines().stream()
                        .filter(line -> line.number() >= header.number())
                        .allMatch(Line::isSpaced));
    int skipped = format.header() ? (int) header.number() - 1 : format.skipRows().orElse(0);
    return new FileShape.Layout(
        best.delimiter(), spaced, format.header(), skipped, format.keepEmptyRows(), lineEnd());
  }

  private Split split(char delimiter) throws IOException {
    List<Line> lines = new ArrayList<>();
    Set<Long> blanks = new HashSet<>();
    String fault = path + " is empty";
    try (Lines reader =
        new Lines(
            path,
            new FileShape.Layout(
                delimiter, false, false, format.skipRows().orElse(0), true, "\n"))) {
      for (Optional<Line> line = reader.next();
          line.isPresent() && lines.size() < SAMPLE;
          line = reader.next()) {
        if (line.get().filled() > 0) {
          lines.add(line.get());
        } else if (blanks.size() < SAMPLE) {
          blanks.add(line.get().number());
        }
      }
    } catch (Lines.Malformed malformed) {
      // With the wrong delimiter, text follows every closing quote.
      fault = String.valueOf(malformed.getMessage());
    }
    Map.Entry<Integer, Long> usual =
        lines.stream()
            .collect(Collectors.groupingBy(Line::width, Collectors.counting()))
            .entrySet()
            .stream()
            .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry::getKey))
            .orElse(Map.entry(1, 0L));
    return new Split(delimiter, lines, blanks, usual.getKey(), usual.getValue(), fault);
  }

  /** A line is skipped only on good evidence: taking a row for the header would lose rows. */
  private Line header(Split split) {
    List<Line> lines = split.lines();
    Line first = lines.get(0);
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
    if (!format.header() || full.equals(first) || isDeclared(first)) {
      return first;
    }
    List<Line> above = lines.subList(0, lines.indexOf(full));
    List<Line> below = lines.subList(above.size() + 1, lines.size());
    boolean titles =
        above.stream().allMatch(line -> line.filled() == 1 || line.width() < split.width());
    boolean heads = IntStream.range(0, full.width()).noneMatch(column -> isValue(full, column));
    boolean typed =
        IntStream.range(0, full.width())
            .anyMatch(
                column ->
                    below.stream().anyMatch(line -> line.isFilled(column))
                        && below.stream()
                            .allMatch(line -> !line.isFilled(column) || isValue(line, column)));
    boolean setApart =
        split.blanks().contains(full.number() - 1) || first.text(0).startsWith("sep=");
    // One word over fields that no comma parts may well be the header of a single column.
    boolean worded = split.delimiter() == ',' || first.width() > 1 || first.text(0).contains(" ");
    if (heads
        && (isDeclared(full)
            || (titles && (setApart || (typed && worded)))
            || (setApart && typed && above.get(0).filled() == 1))) {
      return full;
    }
    if (first.width() == split.width() && (first.filled() > 1 || !heads)) {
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
        "give skip_rows, the lines above the header, or the delimiter");
  }

  private boolean isDeclared(Line line) {
    Set<String> names =
        IntStream.range(0, line.width())
            .mapToObj(line::text)
            .map(Names::fold)
            .collect(Collectors.toSet());
    return !declared.isEmpty() && declared.stream().map(Names::fold).allMatch(names::contains);
  }

  private static boolean isValue(Line line, int column) {
    return VALUE.matcher(line.text(column)).matches();
  }

  /** What rows that are appended end in. */
  private String lineEnd() throws IOException {
    try (InputStream bytes = Files.newInputStream(path)) {
      bytes.skipNBytes(Math.max(0, Files.size(path) - (1 << 16)));
      String tail = new String(bytes.readAllBytes(), StandardCharsets.ISO_8859_1);
      return tail.startsWith("\r\n", tail.lastIndexOf('\n') - 1) ? "\r\n" : "\n";
    }
  }
}
