package dev.downstage.runtime.files;

import dev.downstage.core.catalog.FileShape;
import dev.downstage.runtime.rows.Batch;
import dev.downstage.runtime.rows.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Optional;

/** The rows of delimited text: each field as it is, and then the number of the row's line. */
public final class TextRows implements Rows {
  private final Lines lines;
  private final int width;
  private final boolean keepEmptyRows;

  public TextRows(Path path, FileShape.Layout layout, int width) throws IOException {
    this.lines = new Lines(path, layout);
    this.width = width;
    this.keepEmptyRows = layout.keepEmptyRows();
    if (layout.header()) {
      lines.next();
    }
  }

  @Override
  public Optional<Batch> next() throws SQLException {
    Batch batch = new Batch(width + 1);
    try {
      while (!batch.isFull()) {
        Optional<Line> line = lines.nextRow(width, keepEmptyRows);
        if (line.isEmpty()) {
          break;
        }
        for (int column = 0; column < width; column++) {
          batch.set(column, line.get().fields().get(column));
        }
        batch.set(width, line.get().number());
        batch.endRow();
      }
    } catch (IOException unreadable) {
      throw new SQLException(unreadable.getMessage(), unreadable);
    }
    return batch.size() == 0 ? Optional.empty() : Optional.of(batch);
  }

  @Override
  public void close() throws SQLException {
    try {
      lines.close();
    } catch (IOException unreadable) {
      throw new SQLException(unreadable.getMessage(), unreadable);
    }
  }
}
