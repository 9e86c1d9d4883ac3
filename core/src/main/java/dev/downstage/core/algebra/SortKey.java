package dev.downstage.core.algebra;

import dev.downstage.core.scalar.Column;

public record SortKey(Column column, boolean descending, boolean nullsFirst) {
  public static SortKey ascending(Column column) {
    return new SortKey(column, false, true);
  }

  public SortKey reversed() {
    return new SortKey(column, !descending, !nullsFirst);
  }

  public SortKey on(Column other) {
    return new SortKey(other, descending, nullsFirst);
  }
}
