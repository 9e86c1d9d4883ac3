package dev.downstage.runtime.project;

/** A database could not be reached, or would not answer. The message holds no secret. */
public final class ConnectionException extends RuntimeException {
  private final String reason;
  private final boolean busy;

  ConnectionException(String message, String reason, boolean busy) {
    super(message);
    this.reason = reason;
    this.busy = busy;
  }

  /** The message, without the connection's name and place. */
  public String reason() {
    return reason;
  }

  /** Whether it is only that someone else has the database open. */
  public boolean isBusy() {
    return busy;
  }
}
