package dev.downstage.cli;

/** What scripts can rely on. */
final class ExitCode {
  static final int DONE = 0;
  static final int FAILED = 1;
  static final int INVALID = 2;
  static final int NOT_PUSHED = 3;

  private ExitCode() {}
}
