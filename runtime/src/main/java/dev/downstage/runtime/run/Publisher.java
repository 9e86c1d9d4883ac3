package dev.downstage.runtime.run;

import dev.downstage.core.diagnostic.Names;
import dev.downstage.planner.Plan;
import dev.downstage.planner.Site;
import dev.downstage.planner.Step;
import dev.downstage.runtime.connector.Session;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Makes a run's work real: each database's targets in one commit, then each file by a rename. */
record Publisher(Plan plan, Sessions sessions, List<AsideFile> files, Set<String> changed) {

  /** Finds out, while everything can still be undone, what would make a commit fail. */
  void prepare() throws IOException {
    for (Site site : plan.committed()) {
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
    for (Site site : plan.committed()) {
      List<Step> swaps =
          plan.steps().stream()
              .filter(step -> step.site().equals(site) && step.action() instanceof Step.Publish)
              .toList();
      List<String> stages =
          new ArrayList<>(
              plan.writes().stream()
                  .filter(write -> write.site().equals(site))
                  .map(Plan.Written::stage)
                  .toList());
      swaps.forEach(swap -> stages.removeAll(((Step.Publish) swap.action()).stages()));
      Session session = sessions.at(site);
      try {
        session.commit();
      } catch (SQLException failure) {
        String message = "the commit at " + site + " failed: " + sessions.explain(site, failure);
        if (session.leavesCommitUnknown(failure)) {
          sessions.keepCreated(site);
          throw new UnknownCommit(message, stages, failure);
        }
        throw new RunFailure(message, failure);
      }
      sessions.keepCreated(site);
      changed.addAll(stages);
      swaps.forEach(swap -> swap(swap, session));
    }
    for (AsideFile file : files) {
      file.publish();
      changed.add(file.write().origin().stage());
    }
  }

  private void swap(Step step, Session session) {
    List<String> stages = ((Step.Publish) step.action()).stages();
    try {
      session.execute(step.sql());
    } catch (SQLException failure) {
      String message =
          step.site()
              + " could not put a new table in place: "
              + sessions.explain(step.site(), failure);
      throw session.leavesCommitUnknown(failure)
          ? new UnknownCommit(message, stages, failure)
          : new RunFailure(message, failure);
    }
    changed.addAll(stages);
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
