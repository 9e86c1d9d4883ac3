package dev.downstage.runtime.run;

import dev.downstage.core.algebra.Graph;
import dev.downstage.planner.Site;
import dev.downstage.runtime.connector.Session;
import dev.downstage.runtime.duckdb.DuckDbSession;
import dev.downstage.runtime.project.Compiled;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The open transactions of a run, one for each site, begun when the site is first used. */
final class Sessions implements AutoCloseable {
  private final Compiled compiled;
  private final Map<Site, Session> open = new ConcurrentHashMap<>();
  private @Nullable Path spill;

  Sessions(Compiled compiled) {
    this.compiled = compiled;
  }

  Session at(Site site) throws SQLException, IOException {
    Session session = open.get(site);
    if (session == null) {
      session =
          site.isEngine()
              ? openEngine()
              : compiled.connections().open(site.name(), compiled.plan().changedConnections());
      open.put(site, session);
    }
    return session;
  }

  DuckDbSession engine() throws SQLException, IOException {
    return (DuckDbSession) at(Site.ENGINE);
  }

  private Session openEngine() throws SQLException, IOException {
    Path folder = Files.createTempDirectory("downstage");
    spill = folder;
    return DuckDbSession.engine(folder);
  }

  /** A failure at a site, in that database's words and with no secret. */
  String explain(Site site, SQLException failure) {
    Session session = open.get(site);
    return compiled
        .connections()
        .secrets()
        .scrub(session == null ? String.valueOf(failure.getMessage()) : session.explain(failure));
  }

  /** Ends the transaction at a site that was only read, so that its locks hold up no later step. */
  void release(Site site) throws SQLException {
    Session session = open.remove(site);
    if (session != null) {
      session.close();
    }
  }

  void cancel() {
    open.values().forEach(Session::cancel);
  }

  /** What is not committed by now is rolled back, by the server if the connection is lost. */
  @Override
  public void close() {
    for (Session session : open.values()) {
      try {
        session.close();
      } catch (SQLException lost) {
        // The run's outcome is settled, and the other sessions must still be closed.
      }
    }
    if (spill != null) {
      try (Stream<Path> files = Files.walk(spill)) {
        Graph.reversed(files.toList()).forEach(file -> file.toFile().delete());
      } catch (IOException gone) {
        // It is in the system's temporary folder, which is cleaned by other means too.
      }
    }
  }
}
