package dev.downstage.conformance.fault;

import dev.downstage.conformance.fixture.Database;
import dev.downstage.conformance.fixture.Flows;
import dev.downstage.conformance.fixture.Sandbox;
import dev.downstage.core.algebra.Lookups;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.flow.Settings;
import dev.downstage.runtime.journal.Event;
import dev.downstage.runtime.journal.History;
import dev.downstage.runtime.project.Patience;
import dev.downstage.runtime.run.Runner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A flow that writes three tables of one database, a table of another and a file, and all that must
 * hold after a fault. Each run writes a new generation of the same rows.
 */
public final class Ordeal implements AutoCloseable {
  private static final int ROWS = 3000;

  /** Well into a transfer of them all. */
  private static final int SOME_BYTES = 20_000;

  private static final String FLOW =
      """
      stages:
        src: {type: source, connection: src, table: src}
        whole: {type: target, input: src, connection: db, table: whole, action: truncate}
        keyed: {type: target, input: src, connection: db, table: keyed, write: upsert}
        fresh: {type: target, input: src, connection: db, table: fresh}
        apart: {type: target, input: src, connection: other, table: apart, action: truncate}
        file: {type: target, input: src, file: out/rows.csv}
      """;

  private final Sandbox project;
  private final Database source;
  private final Database target;
  private final Database other;
  private final List<Wire> wires = new ArrayList<>();
  private int generation;

  /** In mode {@code etl} the source is another database. */
  public Ordeal(
      Database.Kind kind, Settings.Mode mode, Settings.Materialization policy, Path folder)
      throws IOException {
    target = kind.create(folder);
    source = mode == Settings.Mode.ETL ? Database.Kind.POSTGRES.create(folder) : target;
    other =
        (kind == Database.Kind.POSTGRES ? Database.Kind.DUCKDB : Database.Kind.POSTGRES)
            .create(folder);
    source.execute(
        "CREATE TABLE src (k integer PRIMARY KEY, g integer)",
        "INSERT INTO src SELECT n, 0 FROM " + source.numbers(1, ROWS));
    target.execute(
        "CREATE TABLE whole (k integer, g integer)",
        "CREATE TABLE keyed (k integer PRIMARY KEY, g integer)");
    other.execute("CREATE TABLE apart (k integer, g integer)");
    Database wired = wired(target);
    project =
        new Sandbox(folder)
            .connect(
                Map.of(
                    "src",
                    source.equals(target) ? wired : wired(source),
                    "db",
                    wired,
                    "other",
                    wired(other)))
            .write(
                "flow.yaml",
                "settings: {mode: "
                    + Names.of(mode)
                    + ", materialization: "
                    + Names.of(policy)
                    + ", lock_timeout: 30}\n"
                    + FLOW);
  }

  private Database wired(Database database) throws IOException {
    if (database.kind() == Database.Kind.DUCKDB) {
      return database;
    }
    wires.add(new Wire(database));
    return wires.get(wires.size() - 1).database();
  }

  /** Runs it unharmed, and gives every fault that could befall such a run. */
  public List<Fault> faults() {
    List<Event> events = new CopyOnWriteArrayList<>();
    equal(
        "the first run's failure",
        Optional.empty(),
        new Runner(Flows.compile(project), Flows.watching(events::add)).run().failure());
    List<Fault> faults = new ArrayList<>();
    for (int index = 0; index < events.size() - 1; index++) {
      Event event = events.get(index);
      List<Fault.Blow> blows =
          new ArrayList<>(
              List.of(Fault.Blow.KILL, index % 2 == 0 ? Fault.Blow.CUT : Fault.Blow.CUT_SILENTLY));
      blows.addAll(event instanceof Event.Settled ? List.of(Fault.Blow.KILL_UNNOTED) : List.of());
      for (Fault.Blow blow : blows) {
        faults.add(new Fault(blow, index, 0));
      }
      if (event instanceof Event.Committing) {
        faults.add(new Fault(Fault.Blow.CUT_FOR_LONG, index, 0));
        for (Fault.Blow blow : EnumSet.complementOf(EnumSet.of(Fault.Blow.KILL_UNNOTED))) {
          faults.add(new Fault(blow, index, 1));
        }
      } else if (event instanceof Event.Started step) {
        for (Fault.Blow blow : List.of(Fault.Blow.KILL, Fault.Blow.CUT)) {
          faults.add(new Fault(blow, index, step.site().contains("->") ? SOME_BYTES : 1));
        }
      }
    }
    return faults;
  }

  /** Gives what {@code runs} says of the run and of each target, unless the fault never came. */
  public Optional<String> endure(Fault fault) throws IOException {
    renew();
    AtomicBoolean over = new AtomicBoolean();
    CompletableFuture<Void> reader =
        CompletableFuture.runAsync(() -> readUntil(over), work -> new Thread(work).start());
    boolean came;
    Map<String, Object> run;
    try {
      came = fault.befall(project, wires);
      run = project.downstage("runs", "last", "--json").ok().json();
    } finally {
      over.set(true);
    }
    reader.join();
    Map<String, String> states = states();
    equal("what runs says", states, said(run));
    equal(
        "how many states one database's targets are in",
        1,
        Stream.of("whole", "keyed", "fresh").map(states::get).collect(Collectors.toSet()).size());
    if (Objects.equals(run.get("status"), "succeeded")) {
      equal("the states after a success", Set.of("changed"), Set.copyOf(states.values()));
    }
    // The next run tidies up as well as clean does.
    if (generation % 4 == 1) {
      project.downstage("clean").ok();
      requireTidy();
      equal("the states after clean", states, states());
    }
    renew();
    project.downstage("run", "flow.yaml").ok();
    equal("the states after the next run", Set.of("changed"), Set.copyOf(states().values()));
    requireTidy();
    return Optional.of(run.get("status") + " " + states).filter(unused -> came);
  }

  private void renew() {
    source.execute("UPDATE src SET g = " + ++generation);
    target.execute("DROP TABLE IF EXISTS fresh");
  }

  /** No other process can open a DuckDB file while it is written. */
  private void readUntil(AtomicBoolean over) {
    while (target.kind() != Database.Kind.DUCKDB && !over.get()) {
      List<String> seen =
          target.rows(
              "SELECT count(*), count(DISTINCT g) FROM (SELECT g FROM whole UNION ALL SELECT g FROM"
                  + " keyed) AS t");
      equal("what a reader saw", List.of(2 * ROWS + "|1"), seen);
      if (target.tables().contains("fresh")) {
        equal(
            "what a reader saw of the new table",
            List.of(String.valueOf(ROWS)),
            target.rows("SELECT count(*) FROM fresh"));
      }
      Patience.pause(40);
    }
  }

  private Map<String, String> states() {
    Map<String, String> states = new TreeMap<>();
    Function<String, String> query = table -> "SELECT count(*), g FROM " + table + " GROUP BY g";
    states.put("whole", state(target.rows(query.apply("whole"))));
    states.put("keyed", state(target.rows(query.apply("keyed"))));
    states.put(
        "fresh",
        target.tables().contains("fresh") ? state(target.rows(query.apply("fresh"))) : "unchanged");
    states.put("apart", state(other.rows(query.apply("apart"))));
    states.put(
        "file",
        state(
            project
                .read("out/rows.csv")
                .lines()
                .skip(1)
                .collect(
                    Collectors.groupingBy(
                        line -> line.replaceFirst(".*,", ""), Collectors.counting()))
                .entrySet()
                .stream()
                .map(group -> group.getValue() + "|" + group.getKey())
                .toList()));
    return states;
  }

  private String state(List<String> groups) {
    return groups.equals(List.of(ROWS + "|" + generation))
        ? "changed"
        : groups.equals(List.of(ROWS + "|" + (generation - 1)))
            ? "unchanged"
            : "half written: " + groups;
  }

  private static Map<String, String> said(Map<String, Object> run) {
    Map<String, String> states = new TreeMap<>();
    for (Object target : (List<?>) Lookups.get(run, "targets")) {
      states.put(
          String.valueOf(((Map<?, ?>) target).get("name")),
          String.valueOf(((Map<?, ?>) target).get("state")));
    }
    return states;
  }

  private void requireTidy() throws IOException {
    History history = new History(project.folder().resolve(".downstage"));
    List<String> ids =
        history.names().stream().map(name -> "downstage_" + name.replaceFirst(".*-", "")).toList();
    List<String> found = new ArrayList<>(history.open());
    Stream.of(source, target, other)
        .flatMap(each -> each.tables().stream())
        .filter(name -> name.startsWith("downstage"))
        .forEach(found::add);
    for (Path folder :
        List.of(project.folder().resolve("out"), Path.of(System.getProperty("java.io.tmpdir")))) {
      try (Stream<Path> files = Files.list(folder)) {
        files
            .map(Path::toString)
            .filter(name -> ids.stream().anyMatch(name::contains))
            .forEach(found::add);
      }
    }
    equal("what was left", List.of(), found);
  }

  private static void equal(String what, Object expected, Object actual) {
    if (!expected.equals(actual)) {
      throw new AssertionError(what + ": expected " + expected + ", but got " + actual);
    }
  }

  @Override
  public void close() {
    wires.forEach(Wire::close);
  }
}
