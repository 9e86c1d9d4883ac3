package dev.downstage.runtime.run;

import dev.downstage.core.algebra.Origin;
import dev.downstage.core.diagnostic.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Ends a run. The message is for the user. */
final class RunFailure extends RuntimeException {
  RunFailure(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  static RunFailure in(Origin origin, String message, @Nullable Throwable cause) {
    return new RunFailure(
        new Diagnostic(origin.span(), message, "").inStage(origin.stage()).render(), cause);
  }
}
