package dev.downstage.core.sink;

import dev.downstage.core.algebra.Origin;
import dev.downstage.core.catalog.CustomQuery;
import dev.downstage.core.compute.Routine;

/**
 * Something that a stage has done before the run reads any row, or after it has written them all.
 * SQL is part of its connection's transaction, so a failed run undoes it.
 */
public record Trigger(Origin origin, boolean before, Action action) {
  public sealed interface Action {}

  public record Statement(String connection, CustomQuery sql) implements Action {}

  /** A routine that takes no argument. */
  public record Call(Routine routine) implements Action {}
}
