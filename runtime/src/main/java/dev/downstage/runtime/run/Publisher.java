package dev.downstage.runtime.run;

import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.sink.Sink;
import dev.downstage.planner.Plan;
import dev.downstage.planner.Site;
import dev.downstage.runtime.connector.Session;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Makes a run's work real: each database's targets in one commit, then each file by a rename. */
record Publisher(Plan plan, Sessions sessions, List<AsideFile> files, Set<String> changed) {
  private List<Site> databases() {
    return plan.committed().stream()
        .flatMap(name -> plan.sites().stream().filter(site -> site.name().equals(name)))
        .toList();
  }

  private Stream<Sink.TableWrite> tables() {
    return plan.writes().stream()
        .filter(Sink.TableWrite.class::isInstance)
        .map(Sink.TableWrite.class::cast);
  }

  /** Finds out, while everything can still be undone, what would make a commit fail. */
  void prepare() throws IOException {
    for (Site site : databases()) {
      try {
        sessions.at(site).prepareCommit();
      } catch (SQLException refused) {
        throw new RunFailure(
            site + " refuses the new rows: " + sessions.explain(site, refused), refused);
      }
    }
  }

  void publish() throws SQLException, IOException {
    List<FileChannel> locks = new ArrayList<>();
    try {
      for (AsideFile file : files) {
        file.claim().ifPresent(locks::add);
      }
      commit();
    } finally {
      for (FileChannel lock : locks) {
        lock.close();
      }
    }
  }

  private void commit() throws SQLException, IOException {
    for (Site site : databases()) {
      List<String> stages =
          tables()
              .filter(write -> write.connection().equals(site.name()))
              .map(write -> write.origin().stage())
              .toList();
      Session session = sessions.at(site);
      try {
        session.commit();
      } catch (SQLException failure) {
        String message = "the commit at " + site + " failed: " + sessions.explain(site, failure);
        throw session.leavesCommitUnknown(failure)
            ? new UnknownCommit(message, stages, failure)
            : new RunFailure(message, failure);
      }
      changed.addAll(stages);
    }
    for (AsideFile file : files) {
      file.publish();
      changed.add(file.write().origin().stage());
    }
  }

  /** The connection was lost during a commit, so its targets are all old or all new. */
  static final class UnknownCommit extends RuntimeException {
    UnknownCommit(String message, List<String> stages, SQLException cause) {
      super(
          message + "\nIt is unknown whether " + Names.list(stages) + " changed: all did, or none.",
          cause);
    }
  }
}
