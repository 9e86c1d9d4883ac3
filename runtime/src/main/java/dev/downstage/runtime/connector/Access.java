package dev.downstage.runtime.connector;

import dev.downstage.sql.tree.SqlText;
import java.time.Duration;

/**
 * On what terms a session is opened.
 *
 * @param writable if not, the database refuses every change
 * @param run the run's id, by which a DBA finds its session and its statements
 * @param patience how long a statement waits for a lock
 */
public record Access(boolean writable, String run, Duration patience) {
  /** The statement as it is sent. */
  public String signed(SqlText statement) {
    return "/* downstage " + run + " */ " + statement.text();
  }
}
