package dev.downstage.sql.writer;

import dev.downstage.sql.tree.SqlText;

/**
 * A statement that changes a table's rows.
 *
 * @param effect what it does to those that it counts
 */
public record Alteration(SqlText sql, Effect effect) {
  public enum Effect {
    /** It only makes a work table for the next. */
    NONE,
    INSERT,
    UPDATE,
    DELETE,
    /** It gives one row: how many it inserted, and how many it updated. */
    MERGE,
    /** A statement of the user's that writes in some other way. */
    WRITE
  }
}
