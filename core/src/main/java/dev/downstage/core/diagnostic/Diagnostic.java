package dev.downstage.core.diagnostic;

import java.util.Locale;

/** What is wrong, where, and (in the hint, which may be empty) what to do about it. */
public record Diagnostic(Span span, String message, String hint) {
  /** Characters of a long line that are shown on each side of the fault. */
  private static final int CONTEXT = 80;

  public Diagnostic inStage(String stage) {
    return new Diagnostic(span, "stage \"" + stage + "\": " + message, hint);
  }

  /** The place and the message, then the line with the fault underlined. */
  public String render() {
    String headline = span + ": " + message;
    if (span.file().confidential()) {
      return hint.isEmpty() ? headline : headline + "\n      " + hint;
    }
    String text = span.file().text();
    int end = Math.min(Math.min(span.end(), span.lineEnd()), span.start() + CONTEXT);
    int from = Math.max(span.lineStart(), span.start() - CONTEXT);
    String shown = text.substring(from, Math.min(span.lineEnd(), end + CONTEXT));
    String number = String.format(Locale.ROOT, "%5d", span.line());
    String underline =
        " ".repeat(text.codePointCount(from, span.start()))
            + "^".repeat(Math.max(1, text.codePointCount(span.start(), end)));
    return String.join(
        "\n",
        headline,
        number + " | " + shown.replace('\t', ' ').stripTrailing(),
        (" ".repeat(number.length()) + " | " + underline + " " + hint).stripTrailing());
  }
}
