package dev.downstage.runtime.run;

import dev.downstage.core.algebra.Graph;
import dev.downstage.planner.Site;
import dev.downstage.planner.Step;
import dev.downstage.runtime.connector.Session;
import dev.downstage.runtime.duckdb.DuckDbSession;
import dev.downstage.runtime.project.Compiled;
import dev.downstage.runtime.project.ConnectionException;
import dev.downstage.sql.tree.SqlText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The open transactions of a run, one for each database, and what must be undone when they end. */
final class Sessions implements AutoCloseable {
  /**
   * @param unlessCommitted whether it undoes a target, and not a work object
   */
  private record Undo(Site site, SqlText sql, boolean unlessCommitted) {}

  private final Compiled compiled;
  private final Set<String> changed;
  private final Map<Site, Session> open = new ConcurrentHashMap<>();

  /** The first is the engine itself, and the rest are its siblings. */
  private final List<DuckDbSession> engines = new CopyOnWriteArrayList<>();

  private final Deque<DuckDbSession> idleEngines = new ArrayDeque<>();
  private final List<Undo> undos = new CopyOnWriteArrayList<>();
  private final List<String> leftBehind = new ArrayList<>();
  private @Nullable Path spill;

  /**
   * @param changed the connections that are opened for writing
   */
  Sessions(Compiled compiled, Set<String> changed) {
    this.compiled = compiled;
    this.changed = changed;
  }

  /** A database's session. Only one task at a time asks for each. */
  Session at(Site site) {
    Session session = open.get(site);
    if (session == null) {
      session = compiled.connections().open(site.name(), changed);
      open.put(site, session);
    }
    return session;
  }

  /** A session of the engine that no other task is using. */
  synchronized DuckDbSession borrowEngine() throws SQLException, IOException {
    if (!idleEngines.isEmpty()) {
      return idleEngines.pop();
    }
    if (engines.isEmpty()) {
      Path folder = Files.createTempDirectory("downstage");
      spill = folder;
      engines.add(DuckDbSession.engine(folder));
    }
    DuckDbSession sibling = engines.get(0).sibling();
    engines.add(sibling);
    return sibling;
  }

  synchronized void giveBack(DuckDbSession engine) {
    idleEngines.push(engine);
  }

  /** A failure at a site, in that database's words and with no secret. */
  String explain(Site site, SQLException failure) {
    Optional<Session> session =
        site.isEngine()
            ? engines.stream().<Session>map(engine -> engine).findFirst()
            : Optional.ofNullable(open.get(site));
    return compiled
        .connections()
        .secrets()
        .scrub(
            session
                .map(each -> each.explain(failure))
                .orElse(String.valueOf(failure.getMessage())));
  }

  /**
   * Makes a work object. The undoing is noted first, since a cancelled statement may have taken
   * effect.
   */
  long make(Site site, SqlText sql, Step.Make make) throws SQLException {
    Session session = at(site);
    make.undo().ifPresent(undo -> undos.add(new Undo(site, undo, false)));
    return session.execute(sql);
  }

  /**
   * Creates a target. The undoing is noted only afterwards, since the name may be another's table.
   */
  void create(Site site, SqlText sql, Step.Create create) throws SQLException {
    at(site).execute(sql);
    undos.add(new Undo(site, create.undo(), true));
  }

  /** From now on the targets that were created at the site stay. */
  void keepCreated(Site site) {
    undos.removeIf(undo -> undo.unlessCommitted() && undo.site().equals(site));
  }

  /** Ends the transaction at a site that was only read, so that its locks hold up no later step. */
  void release(Site site) {
    Optional.ofNullable(open.remove(site)).ifPresent(Sessions::close);
  }

  void cancel() {
    Stream.concat(open.values().stream(), engines.stream()).forEach(Session::cancel);
  }

  /** What could not be undone, and the statement that would do it. */
  List<String> leftBehind() {
    return List.copyOf(leftBehind);
  }

  /** What is not committed by now is rolled back, by the server if the connection is lost. */
  @Override
  public void close() {
    List.copyOf(open.keySet()).forEach(this::release);
    Graph.reversed(engines).forEach(Sessions::close);
    undos.stream().map(Undo::site).distinct().forEach(this::undoAt);
    if (spill != null) {
      try (Stream<Path> files = Files.walk(spill)) {
        Graph.reversed(files.toList()).forEach(file -> file.toFile().delete());
      } catch (IOException gone) {
        // It is in the system's temporary folder, which is cleaned by other means too.
      }
    }
  }

  /** On a connection of its own, which no cancelling reaches, since the run's may be broken. */
  private void undoAt(Site site) {
    Deque<Undo> pending =
        new ArrayDeque<>(
            Graph.reversed(undos).stream().filter(undo -> undo.site().equals(site)).toList());
    try (Session session = compiled.connections().open(site.name(), changed)) {
      for (; !pending.isEmpty(); pending.pop()) {
        session.execute(pending.getFirst().sql());
      }
    } catch (SQLException | ConnectionException lost) {
      pending.forEach(
          undo ->
              leftBehind.add(site + " could not be tidied; run there: " + undo.sql().text() + ";"));
    }
  }

  private static void close(Session session) {
    try {
      session.close();
    } catch (SQLException lost) {
      // The run's outcome is settled, and the other sessions must still be closed.
    }
  }
}
