package dev.downstage.runtime.run;

import dev.downstage.core.diagnostic.Names;
import dev.downstage.planner.Plan;
import dev.downstage.planner.Step;
import dev.downstage.runtime.project.Compiled;
import dev.downstage.runtime.project.ConnectionException;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs one flow, once. */
public final class Runner {
  private final Compiled first;
  private final Progress progress;
  private final List<String> remarks = new ArrayList<>();
  private @Nullable Dispatcher current;
  private boolean cancelled;
  private boolean publishing;

  public Runner(Compiled compiled, Progress progress) {
    this.first = compiled;
    this.progress = progress;
  }

  public Report run() {
    return run(first, System.nanoTime());
  }

  private Report run(Compiled compiled, long started) {
    Plan plan = compiled.plan();
    Findings findings = new Findings();
    Set<String> changed = new LinkedHashSet<>();
    Optional<Exception> problem = Optional.empty();
    Sessions sessions = new Sessions(compiled, plan.changedConnections());
    try (sessions) {
      begin(
              new Dispatcher(
                  plan, sessions, task -> new TaskRun(plan, task, sessions, findings, progress)))
          .run();
      requireNotCancelled(false);
      Publisher publisher = new Publisher(plan, sessions, findings.files(), changed);
      publisher.prepare();
      requireNotCancelled(true);
      publisher.publish();
    } catch (RunFailure
        | TaskRun.CannotStage
        | ConnectionException
        | SQLException
        | IOException
        | Publisher.UnknownCommit failure) {
      problem = Optional.of(failure);
    } finally {
      findings.files().forEach(AsideFile::discard);
    }
    remarks.addAll(sessions.leftBehind());
    Optional<Compiled> again = problem.flatMap(failure -> replanned(compiled, failure));
    return again.isPresent()
        ? run(again.get(), started)
        : findings.report(
            compiled,
            changed,
            remarks,
            problem.map(failure -> failed(failure, plan, changed)),
            TaskRun.since(started));
  }

  /**
   * Staging loses nothing, or the cut moves. Only the rows tell which, and nothing has changed yet,
   * so the run begins again, unless that would repeat a routine or do without a pushdown that was
   * demanded.
   */
  private Optional<Compiled> replanned(Compiled compiled, Exception failure) {
    if (!(failure instanceof TaskRun.CannotStage refused)
        || compiled.plan().steps().stream().anyMatch(step -> step.action() instanceof Step.Call)) {
      return Optional.empty();
    }
    Optional<Compiled> again =
        Optional.of(compiled.withoutStagingAt().apply(refused.site))
            .filter(other -> other.plan().refused().isEmpty());
    again.ifPresent(
        unused ->
            remarks.add(
                "The run began again without staging in "
                    + refused.site
                    + ", because "
                    + Objects.requireNonNull(refused.getCause()).getMessage()));
    return again;
  }

  private synchronized Dispatcher begin(Dispatcher dispatcher) {
    requireNotCancelled(false);
    current = dispatcher;
    return dispatcher;
  }

  /** Stops the run from another thread. One that has begun to publish is left to finish. */
  public synchronized void cancel() {
    if (!publishing) {
      cancelled = true;
      Optional.ofNullable(current).ifPresent(Dispatcher::cancel);
    }
  }

  private synchronized void requireNotCancelled(boolean thenPublish) {
    if (cancelled) {
      throw new RunFailure("The run was cancelled.", null);
    }
    publishing = thenPublish;
  }

  private synchronized Report.Failed failed(Exception problem, Plan plan, Set<String> changed) {
    String cause =
        cancelled
            ? "The run was cancelled."
            : problem instanceof RuntimeException
                ? String.valueOf(problem.getMessage())
                : problem.toString();
    String other = problem instanceof Publisher.UnknownCommit ? "other " : "";
    String state =
        changed.isEmpty()
            ? "No " + other + "target was changed."
            : "These targets were changed, and no others: " + Names.list(changed) + ".";
    return new Report.Failed(
        plan.writes().isEmpty() ? cause : cause + "\n" + state,
        Optional.ofNullable(problem.getCause()));
  }
}
