package dev.downstage.runtime.connector;

import dev.downstage.core.catalog.TableName;
import java.sql.SQLException;
import java.util.Optional;

/**
 * The part of a session that keeps runs apart, and finds out what became of one. Only {@link #mark}
 * and {@link #server} may be asked once its transaction has begun; the rest leave its snapshot
 * untaken.
 */
public interface Steward {
  /** Takes the turn to write the table, unless another run has it. It ends with the session. */
  boolean takeTurn(TableName table) throws SQLException;

  void giveUpTurn(TableName table) throws SQLException;

  boolean has(TableName table) throws SQLException;

  /** Tells the database from others, and outlasts a restart. */
  String server() throws SQLException;

  /** Makes the table for a receipt, if that cannot wait for {@link #mark}. */
  default void provide(TableName receipt) throws SQLException {}

  /**
   * Gives what {@link #hasCommitted} needs to know of this transaction, if anything would do.
   *
   * @param receipt a table that may be used for it
   */
  Optional<String> mark(Optional<TableName> receipt) throws SQLException;

  /** Waits for the marked transaction to end. Empty if the database no longer knows how it did. */
  Optional<Boolean> hasCommitted(String mark) throws SQLException;

  /**
   * Ends the sessions that the run has left on this connection, which the server may think are
   * alive.
   */
  void evict(String run) throws SQLException;
}
