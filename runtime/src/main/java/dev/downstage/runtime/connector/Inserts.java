package dev.downstage.runtime.connector;

import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.catalog.TableName;
import dev.downstage.sql.dialect.Dialect;
import dev.downstage.sql.dialect.Refusal;
import dev.downstage.sql.writer.Statements;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Loads rows by multi-row INSERT. */
public final class Inserts {
  private Inserts() {}

  /** Loads all the rows with one statement, if they are few and have literals. */
  public static OptionalLong ifFew(
      Session session,
      Dialect dialect,
      TableName table,
      List<StoredColumn> columns,
      Optional<List<List<@Nullable Object>>> rows)
      throws SQLException {
    // No literal has the sign of zero.
    Optional<List<List<@Nullable Object>>> few =
        rows.filter(all -> all.stream().noneMatch(row -> row.contains(-0.0)));
    if (few.isEmpty()) {
      return OptionalLong.empty();
    }
    try {
      return OptionalLong.of(
          few.get().isEmpty()
              ? 0
              : session.execute(new Statements(dialect).insert(table, columns, few.get())));
    } catch (Refusal noLiteral) {
      return OptionalLong.empty();
    }
  }
}
