package dev.downstage.runtime.files;

import dev.downstage.core.algebra.Input;
import dev.downstage.core.catalog.FileShape;
import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.runtime.rows.Batch;
import dev.downstage.runtime.rows.Rows;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rows of an input of text: its columns, and then each row's place. */
public final class TextRows implements Rows {
  private final Input.OfFile input;
  private final FileShape shape;
  private final int width;
  private int index = -1;
  private @Nullable Records records;

  public TextRows(Input.OfFile input) {
    this.input = input;
    this.shape = input.shape();
    this.width = input.columns().size() + 1;
  }

  @Override
  public Optional<Batch> next() throws SQLException {
    Batch batch = new Batch(width);
    try {
      while (!batch.isFull() && (records != null || index + 1 < shape.members().size())) {
        Records open = records == null ? openNext() : records;
        Optional<Line> line = open.next();
        if (line.isPresent()) {
          add(line.get(), open, batch);
        } else {
          close();
        }
      }
    } catch (Malformed malformed) {
      throw new SQLException(malformed.getMessage(), malformed);
    } catch (IOException unreadable) {
      throw new SQLException(
          shape.members().get(index).name() + " cannot be read: " + unreadable, unreadable);
    }
    return batch.size() == 0 ? Optional.empty() : Optional.of(batch);
  }

  private Records openNext() throws IOException {
    List<String> names =
        shape.columns().stream().limit(shape.ownColumns()).map(StoredColumn::name).toList();
    records = new Records(shape.format(), shape.members().get(++index), names);
    return records;
  }

  private void add(Line line, Records open, Batch batch) throws Malformed {
    if (!line.fault().isEmpty() && !input.tolerant()) {
      throw new Malformed(open.fault(line));
    }
    FileShape.Member file = shape.members().get(index);
    int fields = Math.min(line.width(), file.places().size());
    for (int field = 0; field < fields; field++) {
      batch.set(file.places().get(field), line.fields().get(field));
    }
    int column = shape.ownColumns();
    for (Optional<String> value : file.partition()) {
      batch.set(column++, value.orElse(null));
    }
    if (input.fileColumn().isPresent()) {
      batch.set(column++, file.name());
    }
    if (input.lineColumn().isPresent()) {
      batch.set(column++, line.number());
    }
    if (input.tolerant()) {
      batch.set(column++, line.fault().isEmpty() ? null : open.fault(line));
    }
    batch.set(column, index * FileShape.PLACES + line.number());
    batch.endRow();
  }

  @Override
  public void close() throws SQLException {
    try {
      if (records != null) {
        records.close();
      }
      records = null;
    } catch (IOException unreadable) {
      throw new SQLException(unreadable.getMessage(), unreadable);
    }
  }
}
