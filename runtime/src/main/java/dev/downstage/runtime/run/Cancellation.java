package dev.downstage.runtime.run;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lets another thread stop a run, up to the moment at which it begins to publish. */
final class Cancellation {
  static final String MESSAGE = "The run was cancelled.";

  private @Nullable Dispatcher current;
  private boolean cancelled;
  private boolean publishing;

  synchronized void request() {
    if (!publishing) {
      cancelled = true;
      Optional.ofNullable(current).ifPresent(Dispatcher::cancel);
    }
  }

  synchronized boolean isRequested() {
    return cancelled;
  }

  synchronized Dispatcher watch(Dispatcher dispatcher) {
    requireNone();
    publishing = false;
    current = dispatcher;
    return dispatcher;
  }

  synchronized void requireNone() {
    if (cancelled) {
      throw new RunFailure(MESSAGE, null);
    }
  }

  /** From here on, the run is left to finish. */
  synchronized void forbid() {
    requireNone();
    publishing = true;
  }
}
