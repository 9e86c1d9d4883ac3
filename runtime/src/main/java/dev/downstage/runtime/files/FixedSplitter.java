package dev.downstage.runtime.files;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a line at so many code points. Editors trim the spaces that end a line, so it may be short.
 */
record FixedSplitter(List<Integer> widths, String nullText) implements Splitter {
  @Override
  public Line next(Characters text) throws IOException {
    long number = text.line();
    String line = text.restOfLine();
    List<@Nullable String> fields = new ArrayList<>(widths.size());
    int start = 0;
    for (int width : widths) {
      int end = start;
      for (int left = width; left > 0 && end < line.length(); left--) {
        end += Character.charCount(line.codePointAt(end));
      }
      int last = end;
      while (last > start && line.charAt(last - 1) == ' ') {
        last--;
      }
      String field = line.substring(start, last);
      fields.add(field.stripLeading().equals(nullText) ? null : field);
      start = end;
    }
    return new Line(
        number,
        fields,
        line.isBlank(),
        line.substring(start).isBlank() ? "" : "is longer than its columns' widths");
  }
}
