package dev.downstage.conformance.cases;

import dev.downstage.conformance.fixture.Database;
import dev.downstage.core.algebra.Lookups;
import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.flow.Settings;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.sink.Sink;
import dev.downstage.core.type.Type;
import dev.downstage.planner.Plan;
import dev.downstage.planner.Planner;
import dev.downstage.planner.Site;
import dev.downstage.planner.Step;
import dev.downstage.runtime.connector.Address;
import dev.downstage.runtime.connector.Connector;
import dev.downstage.runtime.connector.Inspector;
import dev.downstage.runtime.connector.Session;
import dev.downstage.runtime.duckdb.DuckDbSession;
import dev.downstage.runtime.rows.Batch;
import dev.downstage.runtime.rows.PassRows;
import dev.downstage.runtime.rows.Prefetch;
import dev.downstage.runtime.rows.Rows;
import dev.downstage.runtime.run.RowErrors;
import dev.downstage.sql.tree.SqlText;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs many cases on one open database, rolling each back. The checker, the planner, the SQL and
 * the transfers are the product's; connecting, asking the catalog and committing, which cost more
 * than a small flow does, are left out.
 */
public final class Bench implements Storage, AutoCloseable {
  /** What a run fails with that is stopped, so that one flow cannot hang the rest. */
  public static final String ENDLESS = "the run did not end";

  private static final int PATIENCE_SECONDS = 60;
  private static final String SPECIMEN = "specimen";

  private final Database.Kind kind;
  private final Path folder;
  private final Site site;
  private final Map<String, StoredColumn> byColumnType = new HashMap<>();
  private final Address address;
  private Session database;
  private final DuckDbSession engine;

  /**
   * @param specimen has a column of every type that the cases will store, for the product to
   *     describe once
   */
  public Bench(Database.Kind kind, Case.Given specimen, Path folder) throws SQLException {
    this.kind = kind;
    this.folder = folder;
    Database created = kind.create(folder);
    Tables.create(created, Map.of(SPECIMEN, specimen));
    Connector connector = kind.connector();
    address =
        new Address(
            "db",
            created.url(),
            Optional.of("postgres"),
            Optional.empty(),
            folder,
            Text.given("url", created.url()).span());
    try (Inspector inspector = connector.inspect(address)) {
      site = new Site("db", "db", inspector.dialect(), true, Optional.empty());
      String schema =
          inspector.schemas().stream()
              .filter(Inspector.Schema::isDefault)
              .findFirst()
              .orElseThrow()
              .name();
      for (StoredColumn column :
          inspector.describe(inspector.qualify(schema, SPECIMEN)).columns()) {
        byColumnType.put(Tables.columnType(specimen, column.name(), kind), column);
      }
    }
    database = connector.open(address, true);
    engine = DuckDbSession.engine(folder);
    engine.execute(SqlText.of("BEGIN"));
    // On so few rows, handing work to other threads costs DuckDB more than doing it.
    for (Session session : List.of(database, engine)) {
      if (session instanceof DuckDbSession) {
        session.execute(SqlText.of("SET threads = 1"));
      }
    }
  }

  @Override
  public StoredColumn described(Case.Given table, StoredColumn declared) {
    StoredColumn real = Lookups.get(byColumnType, Tables.columnType(table, declared.name(), kind));
    return new StoredColumn(declared.name(), real.type(), declared.nullable(), real.traits());
  }

  @Override
  public Type stored(Type type) {
    return site.dialect().storedType(type);
  }

  public Plan plan(Case given, Settings.Mode mode) {
    Settings settings =
        Settings.DEFAULTS.with(
            new Settings.Overrides(
                Optional.of(mode), Optional.empty(), Optional.empty(), Optional.empty()));
    return Planner.plan(new OnInterpreter(given, this).check(), settings, name -> site, "bench");
  }

  /** Holds the case to its rows or its failure, and gives the plan that it ran. */
  public Plan verify(Case given, Settings.Mode mode) throws SQLException {
    Plan plan = plan(given, mode);
    // A rollback would unregister a Java function behind its session's back.
    boolean registers = plan.steps().stream().anyMatch(step -> !step.sql().functions().isEmpty());
    try (DuckDbSession own = registers ? DuckDbSession.engine(folder) : null) {
      for (String statement : Tables.statements(kind, given.given())) {
        database.execute(SqlText.of(statement));
      }
      DuckDbSession inEngine = own == null ? engine : own;
      CompletableFuture<Boolean> ended = new CompletableFuture<>();
      CompletableFuture<?> watch =
          ended
              .completeOnTimeout(false, PATIENCE_SECONDS, TimeUnit.SECONDS)
              .thenAccept(
                  inTime ->
                      (inTime ? List.<Session>of() : List.of(database, inEngine))
                          .forEach(Session::cancel));
      Optional<String> failure = run(plan, inEngine);
      if (!ended.complete(true)) {
        watch.join();
        throw new AssertionError(ENDLESS);
      }
      Expectations.failure(given.fails(), failure);
      if (failure.isEmpty()) {
        new OnDatabases(given, kind, kind, mode).verifyWritten(plan, this::cells);
      }
      return plan;
    } finally {
      for (Session session : List.of(database, engine)) {
        session.execute(SqlText.of("ROLLBACK"));
        session.execute(SqlText.of("BEGIN"));
      }
    }
  }

  private Optional<String> run(Plan plan, DuckDbSession inEngine) throws SQLException {
    Function<Site, Session> sessions = each -> each.isEngine() ? inEngine : database;
    for (Step step : plan.steps()) {
      Session session = sessions.apply(step.site());
      try {
        if (step.action() instanceof Step.Transfer transfer) {
          Prefetch.Opener query = session.read(step.sql(), transfer.types(), false);
          Rows rows = inMemory(() -> PassRows.through(transfer.passage(), query.open()));
          if (transfer.streamed()) {
            inEngine.stream(transfer.table(), transfer.columns(), rows);
          } else {
            sessions.apply(transfer.to()).load(transfer.table(), transfer.columns(), rows);
          }
        } else if (step.action() instanceof Step.Check check) {
          List<List<@Nullable Object>> rows = query(session, step, check.assertion());
          if (!rows.isEmpty()) {
            return Optional.of(RowErrors.describe(check.assertion(), rows));
          }
        } else if (step.action() instanceof Step.Count count) {
          query(session, step, count.tally());
        } else {
          session.execute(step.sql());
        }
      } catch (SQLException failure) {
        String message = step.site() + " says: " + session.explain(failure);
        // A connection whose rows were left half read takes no further statement.
        if (session instanceof DuckDbSession) {
          return Optional.of(message);
        }
        database.close();
        database = kind.connector().open(address, true);
        return Optional.of(message);
      }
    }
    return Optional.empty();
  }

  /** Read to the end first, so that one connection can both give rows and take them. */
  private static Rows inMemory(Prefetch.Opener query) throws SQLException {
    Deque<Batch> batches = new ArrayDeque<>();
    try (Rows rows = query.open()) {
      for (Optional<Batch> batch = rows.next(); batch.isPresent(); batch = rows.next()) {
        batches.add(batch.get());
      }
    }
    return new Rows() {
      @Override
      public synchronized Optional<Batch> next() {
        return Optional.ofNullable(batches.poll());
      }

      @Override
      public void close() {}
    };
  }

  private static List<List<@Nullable Object>> query(Session session, Step step, Sink sink)
      throws SQLException {
    return query(session, step.sql(), sink.result().columns().stream().map(Column::type).toList());
  }

  private static List<List<@Nullable Object>> query(Session session, SqlText sql, List<Type> types)
      throws SQLException {
    try (Rows rows = session.read(sql, types, false).open()) {
      return rows.toList();
    }
  }

  private List<List<@Nullable String>> cells(String query, int width) throws SQLException {
    List<List<@Nullable String>> rows = new ArrayList<>();
    for (List<@Nullable Object> row :
        query(database, SqlText.of(query), Collections.nCopies(width, Type.STRING))) {
      List<@Nullable String> cells = new ArrayList<>();
      row.forEach(cell -> cells.add((String) cell));
      rows.add(cells);
    }
    return rows;
  }

  @Override
  public void close() throws SQLException {
    database.close();
    engine.close();
  }
}
