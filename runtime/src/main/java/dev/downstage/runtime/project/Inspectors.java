package dev.downstage.runtime.project;

import dev.downstage.core.catalog.Catalog;
import dev.downstage.runtime.connector.Inspector;
import dev.downstage.sql.dialect.Dialect;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/** The connections on which compiling asks its questions, each opened when it is first asked. */
final class Inspectors implements AutoCloseable {
  private final Connections connections;
  private final boolean offline;
  private final Patience patience;
  private final Map<String, Inspector> open = new HashMap<>();
  private final Map<String, Catalog.Identity> identities = new HashMap<>();

  Inspectors(Connections connections, boolean offline, Patience patience) {
    this.patience = patience;
    this.connections = connections;
    this.offline = offline;
  }

  @FunctionalInterface
  interface Question<T> {
    T ask(Inspector inspector) throws SQLException;
  }

  Connections connections() {
    return connections;
  }

  boolean offline() {
    return offline;
  }

  <T> T ask(String connection, Question<T> question) {
    Inspector inspector =
        open.computeIfAbsent(connection, name -> patience.opens(() -> connections.inspect(name)));
    try {
      return question.ask(inspector);
    } catch (SQLException failure) {
      throw connections.failed(connection, inspector.explain(failure), false);
    }
  }

  Dialect dialect(String connection) {
    return offline
        ? connections.connector(connection).offlineDialect()
        : ask(connection, Inspector::dialect);
  }

  Catalog.Identity identity(String connection) {
    return offline
        ? new Catalog.Identity(connection, "", "")
        : identities.computeIfAbsent(connection, name -> ask(name, Inspector::identity));
  }

  @Override
  public void close() {
    for (String connection : open.keySet()) {
      ask(
          connection,
          inspector -> {
            inspector.close();
            return true;
          });
    }
  }
}
