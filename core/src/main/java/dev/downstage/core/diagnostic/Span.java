package dev.downstage.core.diagnostic;

/** A stretch of a source file, as offsets into its text. */
public record Span(SourceFile file, int start, int end) {
  public Span through(Span last) {
    return new Span(file, start, Math.max(end, last.end));
  }

  public String text() {
    return file.text().substring(start, end);
  }

  public int line() {
    return 1 + (int) file.text().chars().limit(start).filter(unit -> unit == '\n').count();
  }

  public int column() {
    return 1 + file.text().codePointCount(lineStart(), start);
  }

  int lineStart() {
    return file.text().lastIndexOf('\n', start - 1) + 1;
  }

  int lineEnd() {
    int feed = file.text().indexOf('\n', start);
    return feed < 0 ? file.text().length() : feed;
  }

  @Override
  public String toString() {
    return file.name() + ":" + line() + ":" + column();
  }
}
