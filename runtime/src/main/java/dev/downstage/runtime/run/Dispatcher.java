package dev.downstage.runtime.run;

import dev.downstage.planner.Plan;
import dev.downstage.planner.Site;
import dev.downstage.planner.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * Runs a plan's tasks side by side where they do not depend on each other. If several would fail,
 * the failure is that of the first in the plan, so it does not depend on which was quicker.
 */
final class Dispatcher {
  private static final int MOST_AT_ONCE = 4;

  /** Milliseconds between tries at cancelling, since a statement may begin just after one. */
  private static final int PATIENCE = 200;

  private record Ended(Task task, Optional<Throwable> failure) {}

  private final Plan plan;
  private final Sessions sessions;
  private final Function<Task, TaskRun> runs;
  private final BlockingQueue<Ended> endings = new LinkedBlockingQueue<>();
  private final Map<Task, TaskRun> running = new HashMap<>();
  private final List<TaskRun> failed = new ArrayList<>();

  /** For each database that is only read, the last step that uses it. */
  private final Map<Site, Integer> lastUses = new HashMap<>();

  private volatile boolean cancelled;
  private int firstFailure = Integer.MAX_VALUE;
  private Optional<Throwable> failure = Optional.empty();

  Dispatcher(Plan plan, Sessions sessions, Function<Task, TaskRun> runs) {
    this.plan = plan;
    this.sessions = sessions;
    this.runs = runs;
    for (int index = 0; index < plan.steps().size(); index++) {
      int step = index;
      plan.steps()
          .get(index)
          .sites()
          .filter(site -> plan.commits().stream().noneMatch(commit -> commit.site().equals(site)))
          .forEach(site -> lastUses.put(site, step));
    }
  }

  /** May be called from any thread. */
  void cancel() {
    cancelled = true;
  }

  /** Returns or throws only when no task is running any more. */
  void run() {
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      for (List<Task> phase : plan.phases()) {
        run(phase, threads);
      }
    } finally {
      threads.shutdown();
    }
    if (failed.stream().anyMatch(TaskRun::isReading)) {
      failed.forEach(TaskRun::stop);
      sessions.cancel();
      failed.forEach(TaskRun::awaitReaders);
    }
    if (failure.orElse(null) instanceof Error error) {
      throw error;
    }
    if (failure.isPresent()) {
      throw (RuntimeException) failure.get();
    }
  }

  private void run(List<Task> phase, ExecutorService threads) {
    Set<Task> waiting = new LinkedHashSet<>(phase);
    Set<Integer> done = new HashSet<>();
    while (true) {
      List<Task> ready =
          waiting.stream()
              .takeWhile(task -> task.first() < firstFailure && !cancelled)
              .filter(task -> done.containsAll(task.after()))
              .limit(MOST_AT_ONCE - running.size())
              .toList();
      ready.forEach(task -> start(task, threads));
      ready.forEach(waiting::remove);
      if (running.isEmpty()) {
        return;
      }
      if (cancelled || running.keySet().stream().allMatch(task -> task.first() > firstFailure)) {
        running.values().forEach(TaskRun::stop);
        sessions.cancel();
      }
      next().ifPresent(ended -> note(ended, done));
    }
  }

  private void start(Task task, ExecutorService threads) {
    TaskRun run = runs.apply(task);
    running.put(task, run);
    threads.execute(
        () -> {
          try {
            run.run();
            endings.add(new Ended(task, Optional.empty()));
          } catch (RuntimeException | Error problem) {
            endings.add(new Ended(task, Optional.of(problem)));
          }
        });
  }

  private Optional<Ended> next() {
    try {
      return Optional.ofNullable(endings.poll(PATIENCE, TimeUnit.MILLISECONDS));
    } catch (InterruptedException interrupted) {
      throw new IllegalStateException("a run is stopped by cancelling it", interrupted);
    }
  }

  private void note(Ended ended, Set<Integer> done) {
    Task task = ended.task();
    TaskRun run = Objects.requireNonNull(running.remove(task));
    if (ended.failure().isEmpty()) {
      done.add(task.first());
      lastUses.entrySet().stream()
          .filter(use -> use.getValue() >= task.first() && use.getValue() < task.end())
          .forEach(use -> sessions.release(use.getKey()));
      return;
    }
    failed.add(run);
    if (task.first() < firstFailure) {
      firstFailure = task.first();
      failure = ended.failure();
    }
  }
}
