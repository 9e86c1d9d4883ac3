package dev.downstage.runtime.rows;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some rows, column by column, as the Java values that {@link Type} describes. */
public final class Batch {
  /** DuckDB's vector size. */
  public static final int CAPACITY = 2048;

  /** A batch is full at about this many bytes too, so that long values cannot fill the heap. */
  private static final int MOST_BYTES = 4 << 20;

  private final @Nullable Object[][] columns;
  private int size;
  private long bytes;

  public Batch(int width) {
    columns = new Object[width][CAPACITY];
  }

  public int size() {
    return size;
  }

  public boolean isFull() {
    return size == CAPACITY || bytes >= MOST_BYTES;
  }

  public @Nullable Object get(int column, int row) {
    return columns[column][row];
  }

  /** Sets a value of the row that is being added. */
  public void set(int column, @Nullable Object value) {
    columns[column][size] = value;
    bytes +=
        value instanceof String text
            ? text.length()
            : value instanceof byte[] binary ? binary.length : 0;
  }

  public void endRow() {
    size++;
  }

  public List<@Nullable Object> row(int row) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int column = 0; column < columns.length; column++) {
      values.add(get(column, row));
    }
    return values;
  }
}
