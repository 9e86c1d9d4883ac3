package dev.downstage.runtime.postgres;

import dev.downstage.core.catalog.TableName;
import dev.downstage.runtime.connector.Queries;
import dev.downstage.runtime.connector.Steward;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Turns are advisory locks, and the server remembers how each recent transaction ended. */
record PostgresSteward(Connection connection) implements Steward {
  private static final int POLLS = 600;

  static String applicationName(String run) {
    return "downstage " + run;
  }

  private Optional<String> ask(String query, Object... parameters) throws SQLException {
    List<Optional<String>> answers =
        Queries.list(connection, query, row -> Optional.ofNullable(row.getString(1)), parameters);
    connection.commit();
    return answers.stream().flatMap(Optional::stream).findFirst();
  }

  @Override
  public boolean takeTurn(TableName table) throws SQLException {
    return ask("SELECT 1 WHERE pg_try_advisory_lock(?)", key(table)).isPresent();
  }

  @Override
  public void giveUpTurn(TableName table) throws SQLException {
    ask("SELECT pg_advisory_unlock(?)", key(table));
  }

  private static long key(TableName table) {
    return UUID.nameUUIDFromBytes(("downstage " + table.written()).getBytes(StandardCharsets.UTF_8))
        .getMostSignificantBits();
  }

  @Override
  public boolean has(TableName table) throws SQLException {
    return ask("SELECT to_regclass(?)::text", table.written()).isPresent();
  }

  @Override
  public String server() throws SQLException {
    boolean mayAsk =
        Queries.one(
            connection,
            "SELECT has_function_privilege('pg_control_system()', 'EXECUTE')",
            row -> row.getBoolean(1));
    return Queries.texts(
            connection,
            mayAsk
                ? "SELECT system_identifier FROM pg_control_system()"
                : "SELECT current_database()")
        .get(0);
  }

  @Override
  public Optional<String> mark(Optional<TableName> receipt) throws SQLException {
    return Queries.texts(connection, "SELECT pg_current_xact_id()").stream().findFirst();
  }

  /** One that is in the future was lost by a crash before anything of it reached the log. */
  @Override
  public Optional<Boolean> hasCommitted(String mark) throws SQLException {
    for (int poll = 0; poll < POLLS; poll++) {
      Optional<String> status =
          ask(
              "SELECT CASE WHEN id >= pg_current_xact_id() THEN 'aborted' ELSE pg_xact_status(id)"
                  + " END FROM (SELECT ?::xid8) AS t(id)",
              mark);
      if (!status.equals(Optional.of("in progress"))) {
        return status.map("committed"::equals);
      }
      ask("SELECT pg_sleep(0.1)");
    }
    throw new SQLException("transaction " + mark + " is still in progress");
  }

  @Override
  public void evict(String run) throws SQLException {
    ask(
        "SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity WHERE application_name = ?"
            + " AND usename = session_user AND datname = current_database() AND pid <>"
            + " pg_backend_pid()",
        applicationName(run));
  }
}
