package dev.downstage.runtime.run;

import dev.downstage.core.algebra.Graph;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.scalar.Operation;
import dev.downstage.core.sink.Result;
import dev.downstage.core.sink.Sink;
import dev.downstage.core.type.Type;
import dev.downstage.core.type.Values;
import dev.downstage.planner.Plan;
import dev.downstage.planner.Site;
import dev.downstage.planner.Step;
import dev.downstage.runtime.connector.Session;
import dev.downstage.runtime.project.Compiled;
import dev.downstage.runtime.project.ConnectionException;
import dev.downstage.runtime.rows.PassRows;
import dev.downstage.runtime.rows.Prefetch;
import dev.downstage.runtime.rows.Rows;
import dev.downstage.sql.tree.SqlText;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs one plan, once. */
public final class Runner {
  private final Plan plan;
  private final Progress progress;
  private final Sessions sessions;
  private final List<Report.Done> done = new ArrayList<>();
  private final Map<Step.Counted, Long> counts = new LinkedHashMap<>();
  private final Set<String> changed = new LinkedHashSet<>();
  private final List<AsideFile> files = new ArrayList<>();
  private final List<List<@Nullable Object>> shown = new ArrayList<>();
  private final List<String> log = new ArrayList<>();
  private final List<Reading> readings = new CopyOnWriteArrayList<>();
  private boolean cancelled;
  private boolean publishing;

  /** A transfer's query, being read on its own thread. */
  private record Reading(Step step, Prefetch rows, AtomicLong count, long started) {}

  public Runner(Compiled compiled, Progress progress) {
    this.plan = compiled.plan();
    this.progress = progress;
    this.sessions = new Sessions(compiled);
  }

  public Report run() {
    long started = System.nanoTime();
    Optional<Report.Failed> failure = Optional.empty();
    try {
      for (int index = 0; index < plan.steps().size(); index++) {
        requireNotCancelled(false);
        attempt(index + 1, plan.steps().get(index));
        for (Site site : readings.isEmpty() ? plan.sourcesDoneAfter(index) : List.<Site>of()) {
          sessions.release(site);
        }
      }
      Publisher publisher = new Publisher(plan, sessions, files, changed);
      publisher.prepare();
      requireNotCancelled(true);
      publisher.publish();
    } catch (RunFailure
        | ConnectionException
        | SQLException
        | IOException
        | Publisher.UnknownCommit problem) {
      failure = Optional.of(failed(problem));
    } finally {
      cleanUp();
    }
    return new Report(List.copyOf(done), counts, changed, shown, log, failure, since(started));
  }

  /** Stops the run from another thread. One that has begun to publish is left to finish. */
  public synchronized void cancel() {
    if (!publishing) {
      cancelled = true;
      readings.forEach(reading -> reading.rows().close());
      sessions.cancel();
    }
  }

  private synchronized void requireNotCancelled(boolean thenPublish) {
    if (cancelled) {
      throw new RunFailure("The run was cancelled.", null);
    }
    publishing = thenPublish;
  }

  private synchronized Report.Failed failed(Exception problem) {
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

  private void cleanUp() {
    if (!readings.isEmpty()) {
      readings.forEach(reading -> reading.rows().close());
      sessions.cancel();
      readings.forEach(reading -> reading.rows().awaitEnd());
    }
    sessions.close();
    files.forEach(AsideFile::discard);
  }

  private void attempt(int number, Step step) {
    AtomicLong moved = new AtomicLong();
    // While a stream feeds the step, its rows are the ones that show progress.
    LongSupplier rows = readings.isEmpty() ? moved::get : readings.get(0).count()::get;
    Runnable ended = progress.started(number, step, rows);
    try {
      perform(step, moved);
    } catch (SQLException problem) {
      throw blame(step, problem);
    } catch (Operation.Fault fault) {
      throw RunFailure.in(
          step.origin(), "could not " + step.purpose() + ": " + fault.getMessage(), fault);
    } catch (IOException problem) {
      throw RunFailure.in(step.origin(), "could not " + step.purpose() + ": " + problem, problem);
    } finally {
      ended.run();
    }
  }

  /** A failure at a transfer's far end also breaks what reads it, but is the one to report. */
  private RunFailure blame(Step step, SQLException problem) {
    for (Reading reading : readings) {
      Optional<SQLException> earlier = reading.rows().failure();
      if (earlier.isPresent()) {
        return failure(reading.step(), reading.step().site(), earlier.get());
      }
    }
    return failure(
        step,
        step.action() instanceof Step.Transfer transfer
                && readings.stream().anyMatch(reading -> reading.step().equals(step))
            ? transfer.to()
            : step.site(),
        problem);
  }

  private RunFailure failure(Step step, Site site, SQLException problem) {
    return RunFailure.in(
        step.origin(),
        "could not " + step.purpose() + "; " + site + " says: " + sessions.explain(site, problem),
        problem);
  }

  private void perform(Step step, AtomicLong moved) throws SQLException, IOException {
    long started = System.nanoTime();
    if (step.action() instanceof Step.Call call) {
      call.routine().call();
      record(step, OptionalLong.empty(), started);
      return;
    }
    Session session = sessions.at(step.site());
    OptionalLong rows = OptionalLong.empty();
    if (step.action() instanceof Step.Transfer transfer) {
      Session to = sessions.at(transfer.to());
      Prefetch.Opener query = session.read(step.sql(), transfer.types(), transfer.returns());
      Prefetch stream =
          new Prefetch(() -> PassRows.through(transfer.passage(), query.open()), moved);
      readings.add(new Reading(step, stream, moved, started));
      if (transfer.streamed()) {
        sessions.engine().stream(transfer.table(), transfer.columns(), stream);
        return;
      }
      to.load(transfer.table(), transfer.columns(), stream);
      endReadings();
      return;
    }
    if (step.action() instanceof Step.Check check) {
      List<List<@Nullable Object>> failures = query(session, step, check.assertion().result());
      if (!failures.isEmpty()) {
        throw new RunFailure(RowErrors.describe(check.assertion(), failures), null);
      }
    } else if (step.action() instanceof Step.Count count) {
      rows =
          OptionalLong.of(
              query(session, step, count.tally().result()).stream()
                  .mapToLong(row -> (Long) Objects.requireNonNull(row.get(0)))
                  .sum());
    } else if (step.action() instanceof Step.Log log) {
      query(session, step, log.log().result()).forEach(row -> this.log.add(line(log.log(), row)));
    } else if (step.action() instanceof Step.Show show) {
      shown.addAll(query(session, step, show.preview().result()));
    } else if (step.action() instanceof Step.WriteFile write) {
      AsideFile file = new AsideFile(write.write(), write.aside());
      files.add(file);
      file.create();
      rows =
          OptionalLong.of(
              session.execute(step.sql())
                  - (write.keptRows().isPresent() ? query(session, write.keptRows().get()) : 0));
      file.finish();
    } else {
      long written = session.execute(step.sql());
      rows = step.counts().isEmpty() ? rows : OptionalLong.of(written);
    }
    endReadings();
    record(step, rows, started);
  }

  private static String line(Sink.Log log, List<@Nullable Object> row) {
    return IntStream.range(0, log.names().size())
        .mapToObj(
            index ->
                (log.names().get(index).isEmpty() ? "" : log.names().get(index) + "=")
                    + Values.text(row.get(index), log.result().columns().get(index).type()))
        .collect(
            Collectors.collectingAndThen(
                Collectors.joining(", ", log.origin().stage() + ": " + log.label() + ": ", ""),
                Values::printable));
  }

  private static long query(Session session, SqlText count) throws SQLException {
    try (Rows rows = session.read(count, List.of(Type.INT64), false).open()) {
      return (Long) Objects.requireNonNull(rows.toList().get(0).get(0));
    }
  }

  private static List<List<@Nullable Object>> query(Session session, Step step, Result result)
      throws SQLException {
    try (Rows rows =
        session
            .read(step.sql(), result.columns().stream().map(Column::type).toList(), false)
            .open()) {
      return rows.toList();
    }
  }

  private void endReadings() throws SQLException {
    for (Reading reading : Graph.reversed(readings)) {
      reading.rows().drain();
    }
    readings.forEach(
        reading ->
            record(reading.step(), OptionalLong.of(reading.count().get()), reading.started()));
    readings.clear();
  }

  private void record(Step step, OptionalLong rows, long started) {
    done.add(new Report.Done(step, rows, since(started)));
    rows.ifPresent(
        number ->
            step.counts()
                .forEach(
                    counted ->
                        counts.merge(
                            counted,
                            number,
                            counted.count() == Sink.Count.DROPPED ? Long::sum : Math::max)));
  }

  private static Duration since(long started) {
    return Duration.ofNanos(System.nanoTime() - started);
  }
}
