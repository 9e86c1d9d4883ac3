package dev.downstage.core.diagnostic;

/**
 * Text that a user wrote.
 *
 * @param confidential whether it may hold passwords, in which case messages never quote its lines
 */
public record SourceFile(String name, String text, boolean confidential) {
  public static SourceFile of(String name, String text) {
    return new SourceFile(name, text, false);
  }

  public Span whole() {
    return new Span(this, 0, text.length());
  }

  @Override
  public String toString() {
    return name;
  }
}
