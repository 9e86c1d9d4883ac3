package dev.downstage.core.diagnostic;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Abandons one piece of checking. {@link Diagnostics#attempt} records it and goes on. */
public final class Problem extends RuntimeException {
  private final transient @Nullable Diagnostic diagnostic;

  public Problem(Span span, String message) {
    this(span, message, "");
  }

  public Problem(Span span, String message, String hint) {
    super(message, null, false, false);
    this.diagnostic = new Diagnostic(span, message, hint);
  }

  private Problem() {
    super("follows from an earlier problem", null, false, false);
    this.diagnostic = null;
  }

  /** A consequence of something that the user is being told about already. */
  public static Problem alreadyReported() {
    return new Problem();
  }

  Optional<Diagnostic> diagnostic() {
    return Optional.ofNullable(diagnostic);
  }
}
