package dev.downstage.runtime.connector;

import java.sql.SQLException;

/** The database cannot be opened until someone else has closed it. */
public final class Busy extends SQLException {
  public Busy(String message) {
    super(message);
  }
}
