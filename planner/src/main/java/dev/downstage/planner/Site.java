package dev.downstage.planner;

import dev.downstage.sql.dialect.Dialect;
import dev.downstage.sql.duckdb.DuckDbDialect;
import dev.downstage.sql.writer.Statements;
import java.util.Optional;

/**
 * A place where work can run: a connection, or the engine.
 *
 * @param database is equal for connections that reach one database
 * @param canStore whether work tables may be created there
 */
public record Site(
    String name,
    String database,
    Dialect dialect,
    boolean canStore,
    Optional<String> stagingSchema) {
  public static final Site ENGINE =
      new Site("engine", "", DuckDbDialect.ENGINE, true, Optional.empty());

  public boolean isEngine() {
    return equals(ENGINE);
  }

  Statements statements() {
    return new Statements(dialect);
  }

  @Override
  public String toString() {
    return name;
  }
}
