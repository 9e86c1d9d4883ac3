package dev.downstage.core.diagnostic;

import java.util.List;
import java.util.stream.Collectors;

/** The flow, the project or the command line is invalid. Nothing has run. */
public final class InvalidInputException extends RuntimeException {
  public InvalidInputException(String message) {
    super(message);
  }

  InvalidInputException(List<Diagnostic> diagnostics) {
    super(diagnostics.stream().map(Diagnostic::render).collect(Collectors.joining("\n")));
  }
}
