package dev.downstage.runtime.rows;

import java.sql.SQLException;

/** A value cannot travel. Whoever knows the column's name adds it. */
public final class UnfitValue extends SQLException {
  private final int column;

  public UnfitValue(int column, String message) {
    super(message);
    this.column = column;
  }

  public int column() {
    return column;
  }
}
