package dev.downstage.core.sink;

import dev.downstage.core.algebra.Origin;
import dev.downstage.core.catalog.CustomQuery;
import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.catalog.Table;
import dev.downstage.core.compute.Routine;
import java.util.Optional;

/**
 * Something that a stage has done before the run reads any row, or after it has written them all.
 * SQL is part of its connection's transaction, so a failed run undoes it.
 */
public record Trigger(Origin origin, boolean before, Action action) {
  /** The connection in whose transaction it is done, if any. */
  public Optional<String> connection() {
    return action instanceof Statement statement
        ? Optional.of(statement.connection())
        : action instanceof Claim claim ? Optional.of(claim.connection()) : Optional.empty();
  }

  public sealed interface Action {}

  public record Statement(String connection, CustomQuery sql) implements Action {}

  /**
   * Locks the rows that a table has, and marks each as this run's with a text of its own.
   *
   * @param prefix begins each mark
   */
  public record Claim(String connection, Table table, StoredColumn column, String prefix)
      implements Action {}

  /** A routine that takes no argument. */
  public record Call(Routine routine) implements Action {}
}
