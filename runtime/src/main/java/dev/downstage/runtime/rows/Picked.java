package dev.downstage.runtime.rows;

import dev.downstage.core.type.Type;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Some columns of other rows. Any further types are of columns that are NULL.
 *
 * @param sources for each column, its index in the other rows
 */
public record Picked(Rows rows, List<Integer> sources, List<Type> types) implements Rows {
  /**
   * @param width that of the rows
   */
  public static Rows of(Rows rows, int width, List<Integer> sources, List<Type> types) {
    return sources.equals(IntStream.range(0, width).boxed().toList())
        ? rows
        : new Picked(rows, sources, types);
  }

  @Override
  public Optional<Batch> next() throws SQLException {
    return rows.next().map(this::pick);
  }

  private Batch pick(Batch all) {
    int[] from = sources.stream().mapToInt(index -> index).toArray();
    Batch batch = new Batch(types, all.size());
    for (int row = 0; row < all.size(); row++) {
      for (int column = 0; column < from.length; column++) {
        batch.copy(column, all, from[column], row);
      }
      batch.endRow();
    }
    return batch;
  }

  @Override
  public void close() throws SQLException {
    rows.close();
  }
}
