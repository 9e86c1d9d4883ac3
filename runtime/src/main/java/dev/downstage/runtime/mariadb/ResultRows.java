package dev.downstage.runtime.mariadb;

import dev.downstage.core.scalar.TimeOperations;
import dev.downstage.core.type.TextGrammar;
import dev.downstage.core.type.Type;
import dev.downstage.runtime.rows.Batch;
import dev.downstage.runtime.rows.PlainText;
import dev.downstage.runtime.rows.Rows;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rows of a query, as the server streams them. */
record ResultRows(Statement statement, ResultSet result, List<Type> types) implements Rows {
  @Override
  public Optional<Batch> next() throws SQLException {
    Batch batch = new Batch(types);
    while (!batch.isFull() && !statement.isClosed()) {
      if (result.next()) {
        for (int column = 0; column < types.size(); column++) {
          add(column, batch);
        }
        batch.endRow();
      } else {
        MariaDbSession.requireNoWarning(statement);
        statement.close();
      }
    }
    return batch.unlessEmpty();
  }

  /** The driver gives a decimal or a date as the server spelled it far quicker than as a value. */
  private void add(int column, Batch batch) throws SQLException {
    Type.Kind kind = batch.kind(column);
    if (kind == Type.Kind.INTEGER) {
      long whole = result.getLong(column + 1);
      if (!result.wasNull()) {
        batch.setCount(column, whole);
      }
      return;
    }
    String spelled =
        kind == Type.Kind.DECIMAL || kind == Type.Kind.DATE ? result.getString(column + 1) : null;
    if (spelled == null
        || !PlainText.pack(
            spelled.getBytes(StandardCharsets.ISO_8859_1), 0, spelled.length(), batch, column)) {
      batch.set(column, value(column + 1, types.get(column)));
    }
  }

  private @Nullable Object value(int index, Type type) throws SQLException {
    Object value =
        switch (type.kind()) {
          case BOOLEAN -> result.getLong(index) != 0;
          case INTEGER -> result.getLong(index);
          case DECIMAL, UNDECLARED_DECIMAL -> result.getBigDecimal(index);
          case FLOAT, DOUBLE -> result.getDouble(index);
          case TEXT, NULL -> result.getString(index);
          case BINARY -> result.getBytes(index);
          case DATE -> result.getObject(index, LocalDate.class);
          case TIME -> result.getObject(index, Duration.class);
          case TIMESTAMP, TIMESTAMPTZ -> result.getObject(index, LocalDateTime.class);
        };
    if (result.wasNull()) {
      return null;
    }
    if (value instanceof BigDecimal number && type instanceof Type.Decimal declared) {
      return Optional.ofNullable(TextGrammar.fit(number, declared))
          .orElseThrow(() -> new SQLException("a value is out of range for " + type));
    }
    return value instanceof Duration span ? TimeOperations.timeOfDay(span.toNanos() / 1000) : value;
  }

  /** Rows are abandoned only by a run that has failed, which closes the connection. */
  @Override
  public void close() {}
}
