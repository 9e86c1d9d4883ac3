package dev.downstage.core.diagnostic;

/** A piece of user text that knows where each of its characters stands in the file. */
public record Text(String value, Span span) {
  /** Text given on the command line, under a label that stands in for a file name. */
  public static Text given(String label, String value) {
    return new Text(value, SourceFile.of(label, value).whole());
  }

  /**
   * The file offset of each character, and of the end. YAML's quotes, escapes, indents and folds
   * all add to the value's characters, so the value is matched as a subsequence.
   */
  public int[] offsets() {
    String written = span.file().text();
    int[] offsets = new int[value.length() + 1];
    int position = span.start();
    for (int index = 0; index < value.length(); index++) {
      int match = position;
      while (match < span.end() && !sameCharacter(written.charAt(match), value.charAt(index))) {
        match++;
      }
      boolean found = match < span.end();
      offsets[index] = found ? match : position;
      position = found ? match + 1 : position;
    }
    offsets[value.length()] = position;
    return offsets;
  }

  private static boolean sameCharacter(char written, char read) {
    return written == read || (Character.isWhitespace(written) && Character.isWhitespace(read));
  }

  public Text slice(int from, int to) {
    int[] offsets = offsets();
    int end = to > from ? Math.min(offsets[to - 1] + 1, span.end()) : offsets[from];
    return new Text(value.substring(from, to), new Span(span.file(), offsets[from], end));
  }

  /** The value in double quotes, as messages cite it. */
  public String cited() {
    return Names.cite(value);
  }
}
