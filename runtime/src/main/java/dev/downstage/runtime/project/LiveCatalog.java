package dev.downstage.runtime.project;

import dev.downstage.core.catalog.Catalog;
import dev.downstage.core.catalog.CustomQuery;
import dev.downstage.core.catalog.FileFormat;
import dev.downstage.core.catalog.FileShape;
import dev.downstage.core.catalog.Privilege;
import dev.downstage.core.catalog.Rules;
import dev.downstage.core.catalog.Sequence;
import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.catalog.Table;
import dev.downstage.core.catalog.TableName;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Span;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.type.Limit;
import dev.downstage.core.type.Type;
import dev.downstage.runtime.connector.Inspector;
import dev.downstage.runtime.duckdb.DuckDbSession;
import dev.downstage.runtime.files.FileSet;
import dev.downstage.runtime.files.FileShapes;
import dev.downstage.runtime.files.FileVersion;
import dev.downstage.sql.dialect.Dialect;
import dev.downstage.sql.writer.Statements;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Answers the checker from the real databases and files, connecting only when it is asked. */
final class LiveCatalog implements Catalog {
  private final Inspectors inspectors;
  private final Connections connections;
  private final boolean offline;

  LiveCatalog(Inspectors inspectors) {
    this.inspectors = inspectors;
    this.connections = inspectors.connections();
    this.offline = inspectors.offline();
  }

  private <T> T ask(String connection, Inspectors.Question<T> question) {
    return inspectors.ask(connection, question);
  }

  @Override
  public Set<String> connections() {
    return connections.names();
  }

  @Override
  public Optional<String> ifHidden(String connection, TableName name) {
    return ask(connection, inspector -> inspector.rights().ifHidden(name));
  }

  @Override
  public Set<Limit> limits(String connection) {
    return inspectors.dialect(connection).limits();
  }

  @Override
  public Identity identity(String connection) {
    return inspectors.identity(connection);
  }

  @Override
  public boolean offline() {
    return offline;
  }

  @Override
  public Optional<Table> table(String connection, TableName name, Span span) {
    Optional<String> schema = schemaIn(name, connection, span);
    List<Inspector.Listed> candidates =
        ask(connection, inspector -> inspector.tables(Optional.of(name.table()))).stream()
            .filter(listed -> schema.map(listed.schema()::equalsIgnoreCase).orElse(listed.onPath()))
            .toList();
    Text sought = new Text(schema.map(each -> each + ".").orElse("") + name.table(), span);
    return Names.find(
            sought, candidates, listed -> schema.isPresent() ? listed.toString() : listed.table())
        .map(
            listed ->
                ask(
                    connection,
                    inspector ->
                        inspector.describe(inspector.qualify(listed.schema(), listed.table()))));
  }

  @Override
  public Rules rules(String connection, Table table) {
    return ask(connection, inspector -> inspector.rules(table));
  }

  @Override
  public List<List<String>> texts(String connection, TableName table, Selection rows, Span span) {
    List<String> grants =
        ask(connection, inspector -> inspector.rights().missing(Privilege.SELECT, table));
    if (!grants.isEmpty()) {
      throw new Problem(
          span,
          "connection " + Names.cite(connection) + " may not read " + table,
          "it needs " + String.join(" ", grants));
    }
    return ask(
        connection,
        inspector -> inspector.texts(new Statements(inspector.dialect()).select(table, rows)));
  }

  @Override
  public Type keyType(String connection, Type type, int columns) {
    return inspectors
        .dialect(connection)
        .definitions()
        .keyType(storedType(connection, type), columns);
  }

  @Override
  public Sequence sequence(String connection, TableName name, Span span) {
    Optional<String> schema = schemaIn(name, connection, span);
    Inspector.Counter found =
        Names.require(
            "sequence",
            new Text(name.table(), span),
            ask(connection, Inspector::sequences).stream()
                .filter(
                    each ->
                        schema
                            .map(each.name().schema()::equalsIgnoreCase)
                            .orElse(each.name().onPath()))
                .toList(),
            each -> each.name().table());
    if (found.cycles()) {
      throw new Problem(
          span,
          "sequence " + found.name() + " cycles, so it could give a key twice",
          "alter it to NO CYCLE");
    }

    return new Sequence(
        connection,
        ask(
            connection,
            inspector -> inspector.qualify(found.name().schema(), found.name().table())),
        found.next(),
        found.increment());
  }

  private Optional<String> schemaIn(TableName name, String connection, Span span) {
    List<String> qualifiers = name.qualifiers();
    if (qualifiers.size() == 2
        && !qualifiers.get(0).equalsIgnoreCase(ask(connection, Inspector::databaseName))) {
      throw new Problem(
          span,
          "connection "
              + Names.cite(connection)
              + " is not to a database named "
              + Names.cite(qualifiers.get(0)),
          "write table, or schema.table");
    }
    return qualifiers.stream().reduce((outer, inner) -> inner);
  }

  @Override
  public List<String> tableNames(String connection) {
    return ask(connection, inspector -> inspector.tables(Optional.empty())).stream()
        .map(listed -> listed.onPath() ? listed.table() : listed.toString())
        .toList();
  }

  @Override
  public TableName newTable(String connection, TableName name, List<String> columns, Span span) {
    List<Inspector.Schema> schemas = ask(connection, Inspector::schemas);
    Inspector.Schema schema =
        schemaIn(name, connection, span)
            .map(
                named ->
                    Names.require("schema", new Text(named, span), schemas, Inspector.Schema::name))
            .or(() -> schemas.stream().filter(Inspector.Schema::isDefault).findFirst())
            .orElseThrow(
                () ->
                    new Problem(
                        span,
                        "connection " + Names.cite(connection) + " has no default schema",
                        ifHidden(connection, name)
                            .map(grant -> "the user needs: " + grant)
                            .orElse("write schema.table")));
    Dialect dialect = inspectors.dialect(connection);
    for (String part : Stream.concat(Stream.of(name.table()), columns.stream()).toList()) {
      if (!dialect.definitions().holdsName(part)) {
        throw new Problem(
            span,
            Names.cite(part) + " is not a name that " + dialect.product() + " can keep",
            "it is too long a name, is reserved, or has a character that is not allowed");
      }
    }
    return ask(connection, inspector -> inspector.qualify(schema.name(), name.table()));
  }

  @Override
  public Type storedType(String connection, Type type) {
    Type stored = inspectors.dialect(connection).definitions().storedType(type);
    return !offline
            && stored instanceof Type.Native own
            && !ask(connection, inspector -> inspector.has(own))
        ? Type.STRING
        : stored;
  }

  @Override
  public List<StoredColumn> query(String connection, CustomQuery query) {
    return ask(
        connection,
        inspector -> {
          try {
            return inspector.describe(query);
          } catch (SQLException refused) {
            throw new Problem(
                query.span(),
                inspector.dialect().product()
                    + " refuses the query: "
                    + connections.secrets().scrub(inspector.explain(refused)));
          }
        });
  }

  @Override
  public Writable fileToWrite(Path path, Span span) {
    try {
      Path real = Files.exists(path) ? path.toRealPath() : path;
      Path folder =
          Stream.iterate(real.resolveSibling(""), Objects::nonNull, Path::getParent)
              .filter(Files::exists)
              .findFirst()
              .orElseThrow();
      if (Files.exists(real) && !Files.isRegularFile(real)) {
        throw new Problem(span, path + " is not a plain file");
      }
      if (!offline
          && !(Files.isDirectory(folder)
              && Files.isWritable(folder)
              && (Files.isWritable(real) || !Files.exists(real)))) {
        throw new Problem(
            span,
            path + " cannot be written",
            "check the permissions of the file and of " + folder);
      }
      return new Writable(real, Files.exists(real) && Files.size(real) > 0, FileVersion.of(real));
    } catch (IOException unreadable) {
      throw new Problem(span, Project.whyUnreadable(path, unreadable));
    }
  }

  @Override
  public Optional<FileShape> file(
      Path path, FileFormat format, Map<String, Type> declared, Span span) {
    try {
      FileSet set = FileSet.of(path, span);
      if (set.files().isEmpty()) {
        return Optional.empty();
      }
      for (Path file : set.files()) {
        Optional<FileFormat.Kind> other =
            FileFormat.Kind.named(file.toString())
                .filter(kind -> kind != format.kind() && !file.equals(path));
        if (other.isPresent()) {
          throw new Problem(
              span,
              set.name(file) + " is not " + Names.of(format.kind()),
              "give format: " + Names.of(other.get()) + ", or a pattern that leaves it out");
        }
      }
      FileShapes shapes = new FileShapes(set, format, declared, span);
      return Optional.of(
          format.isText()
              ? shapes.ofText()
              : shapes.ofParquet(DuckDbSession.describeParquet(set.files())));
    } catch (IOException unreadable) {
      throw new Problem(span, Project.whyUnreadable(path, unreadable));
    } catch (SQLException malformed) {
      throw new Problem(span, path + " cannot be read as Parquet: " + malformed.getMessage());
    }
  }
}
