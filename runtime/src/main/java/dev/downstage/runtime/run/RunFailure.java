package dev.downstage.runtime.run;

import dev.downstage.core.algebra.Origin;
import dev.downstage.core.diagnostic.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Ends an attempt at a run. The message is for the user. */
final class RunFailure extends RuntimeException {
  /** What might make another attempt succeed. */
  enum Remedy {
    NONE,
    /** It met another transaction. */
    WAIT,
    /** What it was compiled against has changed. */
    COMPILE_AGAIN
  }

  final Remedy remedy;

  RunFailure(String message, @Nullable Throwable cause) {
    this(message, cause, Remedy.NONE);
  }

  RunFailure(String message, @Nullable Throwable cause, Remedy remedy) {
    super(message, cause);
    this.remedy = remedy;
  }

  static RunFailure in(Origin origin, String message, @Nullable Throwable cause) {
    return in(origin, message, "", cause, Remedy.NONE);
  }

  static RunFailure in(
      Origin origin, String message, String hint, @Nullable Throwable cause, Remedy remedy) {
    return new RunFailure(
        new Diagnostic(origin.span(), message, hint).inStage(origin.stage()).render(),
        cause,
        remedy);
  }
}
