package dev.downstage.runtime.rows;

import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.type.Limit;
import dev.downstage.core.type.Values;
import dev.downstage.sql.dialect.Dialect;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Rows on their way into a database, which end in a failure at the first value that it cannot
 * store.
 */
public record StorableRows(Rows rows, List<StoredColumn> columns, Dialect dialect) implements Rows {
  public static final class Unstorable extends SQLException {
    Unstorable(String message) {
      super(message);
    }
  }

  @Override
  public Optional<Batch> next() throws SQLException {
    Optional<Batch> batch = rows.next();
    for (Limit limit : batch.isPresent() ? dialect.limits() : Set.<Limit>of()) {
      for (int column = 0; column < columns.size(); column++) {
        if (limit.concerns(columns.get(column).type())) {
          check(batch.orElseThrow(), column, limit);
        }
      }
    }
    return batch;
  }

  private void check(Batch batch, int column, Limit limit) throws Unstorable {
    for (int row = 0; row < batch.size(); row++) {
      Object value = batch.get(column, row);
      if (value != null && limit.excludes(value)) {
        StoredColumn stored = columns.get(column);
        String sample =
            value instanceof String ? "" : "; sample value: " + Values.text(value, stored.type());
        throw new Unstorable(
            "column "
                + Names.cite(stored.name())
                + " has "
                + limit.excluded()
                + ", which "
                + dialect.product()
                + " cannot hold"
                + sample);
      }
    }
  }

  @Override
  public void close() throws SQLException {
    rows.close();
  }
}
