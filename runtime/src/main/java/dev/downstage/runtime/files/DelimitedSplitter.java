package dev.downstage.runtime.files;

import dev.downstage.core.catalog.FileFormat;
import dev.downstage.core.catalog.FileShape;
import dev.downstage.core.diagnostic.Names;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The one parser of delimited text, for looking at a file and for loading it. DuckDB's own is not
 * used: it reads no rows at all, and says nothing, if the first line ends unlike the rest.
 */
final class DelimitedSplitter implements Splitter {
  static final int MOST_FIELDS = 20_000;

  private final char delimiter;
  private final boolean spaced;
  private final int quote;
  private final int escape;
  private final String nullText;
  private int width;

  DelimitedSplitter(FileFormat.Fields fields, FileShape.Layout layout) {
    this.delimiter = layout.delimiter();
    this.spaced = layout.spaced();
    this.quote = fields.quote().map(mark -> (int) mark).orElse(Characters.END);
    this.escape = fields.escape().map(mark -> (int) mark).orElse(Characters.END);
    this.nullText = fields.nullText().orElse("");
  }

  @Override
  public Line next(Characters text) throws IOException {
    long number = text.line();
    List<@Nullable String> fields = new ArrayList<>(width);
    boolean blank = true;
    String fault = "";
    do {
      if (spaced && !fields.isEmpty()) {
        text.skipIf(' ');
      }
      if (text.skipIf(quote)) {
        String inside = quoted(text, number);
        String after = text.until(delimiter, Characters.END);
        fault =
            after.isEmpty() || (spaced && after.isBlank())
                ? fault
                : "has text after a closing quote";
        fields.add(fault.isEmpty() ? inside : inside + after);
        blank = false;
      } else {
        String plain =
            quote == Characters.END && escape != Characters.END ? escaped(text) : bare(text);
        fields.add(plain);
        blank &= plain == null ? nullText.isEmpty() : plain.isEmpty();
      }
      if (fields.size() > MOST_FIELDS) {
        throw new Malformed(
            text.place(number) + " has more than " + Names.count(MOST_FIELDS, "field"));
      }
    } while (text.skipIf(delimiter));
    if (!fault.isEmpty() && text.line() > number) {
      // A stray quote may have swallowed any number of good rows.
      throw new Malformed(
          text.place(number)
              + " opens a quote, and line "
              + text.line()
              + " has text after the one that closes it");
    }
    text.lineEnd();
    width = fields.size();
    return new Line(number, fields, blank, fault);
  }

  private @Nullable String bare(Characters text) throws IOException {
    String field = text.until(delimiter, Characters.END);
    return field.equals(nullText) ? null : field;
  }

  /** Text that has no quotes escapes its delimiters, and spells a tab or a line end by a letter. */
  private @Nullable String escaped(Characters text) throws IOException {
    StringBuilder field = new StringBuilder(text.until(delimiter, escape));
    StringBuilder written = new StringBuilder(field);
    while (text.skipIf(escape)) {
      String next = text.next();
      String rest = text.until(delimiter, escape);
      int control = next.isEmpty() || escape != '\\' ? -1 : "tnr".indexOf(next);
      field.append(control < 0 ? next : "\t\n\r".substring(control, control + 1)).append(rest);
      written.append((char) escape).append(next).append(rest);
      requireShort(field, text, text.line());
    }
    return nullText.contentEquals(written) ? null : field.toString();
  }

  private String quoted(Characters text, long number) throws IOException {
    StringBuilder field = new StringBuilder();
    while (true) {
      field.append(text.until(quote, escape));
      if (text.peek() == Characters.END) {
        throw new Malformed(text.place(number) + " has a quote that is never closed");
      }
      if (text.skipIf(quote)) {
        if (!text.skipIf(quote)) {
          return field.toString();
        }
        field.append((char) quote);
      } else if (text.skipIf(escape)) {
        boolean isMark = text.peek() == quote || text.peek() == escape;
        field.append(isMark ? text.next() : String.valueOf((char) escape));
      } else {
        field.append(text.lineEnd());
      }
      requireShort(field, text, number);
    }
  }

  private static void requireShort(StringBuilder field, Characters text, long number)
      throws Malformed {
    if (field.length() > Characters.LONGEST) {
      throw new Malformed(
          text.place(number) + " has a quote that is never closed, or a field of more than 8 MB");
    }
  }
}
