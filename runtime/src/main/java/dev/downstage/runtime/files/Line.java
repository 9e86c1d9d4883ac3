package dev.downstage.runtime.files;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.downstage.sql.duckdb.DuckDbFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One record of delimited text. An unquoted empty field is null.
 *
 * @param number the line that it starts on
 */
record Line(long number, List<@Nullable String> fields) {
  static CsvReader<Line> read(Path path, char delimiter) throws IOException {
    BufferedReader text = Files.newBufferedReader(path);
    text.mark(1);
    if (text.read() != '\uFEFF') {
      text.reset();
    }
    return CsvReader.builder()
        .fieldSeparator(delimiter)
        .allowExtraFields(true)
        .allowMissingFields(true)
        .allowExtraCharsAfterClosingQuote(true)
        .skipEmptyLines(true)
        .maxBufferSize(DuckDbFiles.LONGEST_ROW)
        .build(new Handler(), text);
  }

  int width() {
    return fields.size();
  }

  String text(int index) {
    return Objects.requireNonNullElse(fields.get(index), "").strip();
  }

  boolean isFilled(int index) {
    return index < width() && !text(index).isEmpty();
  }

  /** Whether every field but the first is empty or begins with a space. */
  boolean isSpaced() {
    return fields.stream().skip(1).allMatch(field -> field == null || field.startsWith(" "));
  }

  /** Without the space after each delimiter. */
  Line unspaced() {
    List<@Nullable String> bare = new ArrayList<>();
    fields.forEach(
        field -> bare.add(field == null || field.isBlank() ? null : field.replaceFirst("^ +", "")));
    return new Line(number, bare);
  }

  long filled() {
    return IntStream.range(0, width()).filter(this::isFilled).count();
  }

  private static final class Handler extends AbstractBaseCsvCallbackHandler<Line> {
    private List<@Nullable String> fields = new ArrayList<>();

    @Override
    protected void handleBegin(long startingLineNumber) {
      fields = new ArrayList<>();
    }

    @Override
    protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
      fields.add(length == 0 && !quoted ? null : new String(buffer, offset, length));
    }

    @Override
    protected Line buildRecord() {
      return new Line(getStartingLineNumber(), fields);
    }
  }
}
