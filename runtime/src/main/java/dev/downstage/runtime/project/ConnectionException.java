package dev.downstage.runtime.project;

/** A database could not be reached, or would not answer. The message holds no secret. */
public final class ConnectionException extends RuntimeException {
  ConnectionException(String message) {
    super(message);
  }
}
