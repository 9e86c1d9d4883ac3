package dev.downstage.runtime.project;

import dev.downstage.core.algebra.Lookups;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.SourceFile;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.flow.ProjectFile;
import dev.downstage.core.parameter.Parameters;
import dev.downstage.runtime.connector.Address;
import dev.downstage.runtime.connector.Connector;
import dev.downstage.runtime.connector.Inspector;
import dev.downstage.runtime.connector.Session;
import dev.downstage.runtime.duckdb.DuckDbConnector;
import dev.downstage.runtime.mariadb.MariaDbConnector;
import dev.downstage.runtime.postgres.PostgresConnector;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** A project's connections. Each is filled in, and looked up among the connectors, on first use. */
public final class Connections {
  private static final List<Connector> CONNECTORS =
      List.of(new PostgresConnector(), new MariaDbConnector(), new DuckDbConnector());

  private final Map<String, ProjectFile.Definition> definitions;
  private final Parameters environment;
  private final Path folder;
  private final Secrets secrets;

  Connections(ProjectFile project, Path folder, Map<String, String> environment, SourceFile flow) {
    this.definitions = project.connections();
    this.environment = Parameters.onlyEnvironment(environment);
    this.folder = folder;
    this.secrets = new Secrets(environment, flow.text());
  }

  Set<String> names() {
    return definitions.keySet();
  }

  public Secrets secrets() {
    return secrets;
  }

  /** Needs only the start of the URL, so that compiling offline needs no variable to be set. */
  Connector connector(String name) {
    Text written = Lookups.get(definitions, name).url();
    return find(written)
        .or(() -> find(environment.fill(written)))
        .orElseThrow(
            () ->
                new Problem(
                    written.span(),
                    "connection " + Names.cite(name) + " has a URL of no known database",
                    "it must begin with one of "
                        + Names.list(
                            CONNECTORS.stream()
                                .flatMap(connector -> connector.schemes().stream())
                                .toList())));
  }

  private static Optional<Connector> find(Text url) {
    return CONNECTORS.stream()
        .filter(connector -> connector.schemes().stream().anyMatch(url.value()::startsWith))
        .findFirst();
  }

  Optional<Text> stagingSchema(String name) {
    return Lookups.get(definitions, name).stagingSchema().map(environment::fill);
  }

  private Address address(String name) {
    ProjectFile.Definition definition = Lookups.get(definitions, name);
    Function<Text, String> fill = text -> environment.fill(text).value();
    Address address =
        new Address(
            name,
            fill.apply(definition.url()),
            definition.user().map(fill),
            definition.password().map(fill),
            folder,
            definition.url().span());
    secrets.add(address);
    return address;
  }

  Inspector inspect(String name) {
    try {
      return connector(name).inspect(address(name));
    } catch (SQLException failure) {
      throw failed(name, String.valueOf(failure.getMessage()));
    }
  }

  /**
   * @param changed the connections that the run changes
   */
  public Session open(String name, Set<String> changed) {
    Connector connector = connector(name);
    Address address = address(name);
    boolean writable =
        changed.stream()
            .anyMatch(
                other ->
                    connector(other).equals(connector)
                        && connector.identity(address(other)).equals(connector.identity(address)));
    try {
      return connector.open(address, writable);
    } catch (SQLException failure) {
      throw failed(name, String.valueOf(failure.getMessage()));
    }
  }

  ConnectionException failed(String name, String cause) {
    return new ConnectionException(
        Lookups.get(definitions, name).url().span()
            + ": connection "
            + Names.cite(name)
            + ": "
            + secrets.scrub(cause));
  }
}
