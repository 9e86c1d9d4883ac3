package dev.downstage.runtime.files;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.downstage.core.catalog.FileShape;
import dev.downstage.core.diagnostic.Names;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The one parser of delimited text, for looking at a file and for loading it. DuckDB's own is not
 * used: it reads no rows at all, and says nothing, if the first line ends unlike the rest.
 */
final class Lines implements AutoCloseable {
  /** The longest field, in characters. */
  private static final int LONGEST = 8 << 20;

  /** The file is not well-formed. The message names the line. */
  static final class Malformed extends IOException {
    Malformed(String message) {
      super(message);
    }
  }

  private final Path path;
  private final CsvReader<Line> reader;
  private final Iterator<Line> records;
  private final Handler handler;

  Lines(Path path, FileShape.Layout layout) throws IOException {
    BufferedReader text = Files.newBufferedReader(path);
    text.mark(1);
    if (text.read() != '\uFEFF') {
      text.reset();
    }
    for (int line = 0; line < layout.skipRows(); line++) {
      text.readLine();
    }
    this.path = path;
    this.handler = new Handler(layout);
    this.reader =
        CsvReader.builder()
            .fieldSeparator(layout.delimiter())
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .allowUnclosedQuote(false)
            .trimWhitespacesAroundQuotes(layout.spaced())
            .skipEmptyLines(false)
            .maxBufferSize(LONGEST)
            .build(handler, text);
    this.records = reader.iterator();
  }

  /** The next record, or nothing at the end. A blank line is a record of one null. */
  Optional<Line> next() throws IOException {
    try {
      return records.hasNext() ? Optional.of(records.next()) : Optional.empty();
    } catch (UncheckedIOException unreadable) {
      throw unreadable.getCause() instanceof CharacterCodingException
          ? new Malformed(path.getFileName() + " is not UTF-8 text; save it with that encoding")
          : unreadable.getCause();
    } catch (CsvParseException malformed) {
      throw new Malformed(
          place(handler.line)
              + " has a quote that is never closed, text after a closing quote, or a field of more"
              + " than 8 MB");
    }
  }

  /** The next record that is a row of so many columns. */
  Optional<Line> nextRow(int width, boolean keepEmptyRows) throws IOException {
    for (Optional<Line> next = next(); next.isPresent(); next = next()) {
      Line line = next.get();
      // With one column, a blank line is how a NULL is written.
      if (line.width() == width
          && (width == 1 || keepEmptyRows || line.fields().stream().anyMatch(Objects::nonNull))) {
        return next;
      }
      if (line.filled() > 0) {
        throw new Malformed(
            place(line.number())
                + " has "
                + Names.count(line.width(), "field")
                + ", but the first row has "
                + width
                + "; a field that holds the delimiter needs quotes");
      }
    }
    return Optional.empty();
  }

  private String place(long line) {
    return "line " + line + " of " + path.getFileName();
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }

  private static final class Handler extends AbstractBaseCsvCallbackHandler<Line> {
    private final FileShape.Layout layout;
    private List<@Nullable String> fields = new ArrayList<>();
    private long line;

    Handler(FileShape.Layout layout) {
      this.layout = layout;
    }

    @Override
    protected void handleBegin(long startingLineNumber) {
      line = startingLineNumber + layout.skipRows();
      fields = new ArrayList<>(fields.size());
    }

    @Override
    protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
      int skipped =
          layout.spaced() && !quoted && index > 0 && length > 0 && buffer[offset] == ' ' ? 1 : 0;
      fields.add(
          length == skipped && !quoted
              ? null
              : new String(buffer, offset + skipped, length - skipped));
    }

    @Override
    protected void handleEmpty() {
      fields.add(null);
    }

    @Override
    protected Line buildRecord() {
      return new Line(line, fields);
    }
  }
}
