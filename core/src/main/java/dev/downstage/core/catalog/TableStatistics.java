package dev.downstage.core.catalog;

import java.util.Map;

/**
 * What a database believes of a table or a query. It never changes a result.
 *
 * @param distinct by column, the number of different values, where it is known
 * @param widths by column, the mean number of bytes, where it is known
 */
public record TableStatistics(long rows, Map<String, Long> distinct, Map<String, Long> widths) {
  public static TableStatistics ofRows(long rows) {
    return new TableStatistics(rows, Map.of(), Map.of());
  }
}
