package dev.downstage.runtime.run;

import dev.downstage.core.algebra.Origin;
import dev.downstage.core.diagnostic.Diagnostic;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Ends an attempt at a run. The message is for the user. */
final class RunFailure extends RuntimeException {
  /** What might make another attempt succeed. */
  enum Remedy {
    NONE,
    /** It met another transaction. */
    WAIT,
    /** What it was compiled against has changed. */
    COMPILE_AGAIN,
    /** It stopped at a bad row, of which only a plan that checks its rows first can tell enough. */
    CHECK_FIRST,
    /** Its stage has bad rows, which the user would want to see. */
    REPAIR_ROWS
  }

  final Remedy remedy;
  final transient Optional<String> stage;

  RunFailure(String message, @Nullable Throwable cause) {
    this(message, cause, Remedy.NONE);
  }

  RunFailure(String message, @Nullable Throwable cause, Remedy remedy) {
    this(message, cause, remedy, Optional.empty());
  }

  RunFailure(String message, @Nullable Throwable cause, Remedy remedy, Optional<String> stage) {
    super(message, cause);
    this.stage = stage;
    this.remedy = remedy;
  }

  static RunFailure in(Origin origin, String message, @Nullable Throwable cause) {
    return in(origin, message, cause, Remedy.NONE);
  }

  static RunFailure in(Origin origin, String message, @Nullable Throwable cause, Remedy remedy) {
    return new RunFailure(
        new Diagnostic(origin.span(), message, "").inStage(origin.stage()).render(),
        cause,
        remedy,
        Optional.of(origin.stage()));
  }
}
