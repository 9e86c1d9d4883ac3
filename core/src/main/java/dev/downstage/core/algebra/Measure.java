package dev.downstage.core.algebra;

import dev.downstage.core.scalar.Column;
import java.util.Optional;

/** One statistic of a group. NULL arguments are skipped. Only {@code COUNT} may have none. */
public record Measure(Column column, Statistic statistic, Optional<Column> argument) {
  public enum Statistic {
    COUNT,
    /** Not for a window. */
    COUNT_DISTINCT,
    SUM,
    MINIMUM,
    MAXIMUM
  }
}
