package dev.downstage.runtime.run;

import dev.downstage.core.sink.Sink;
import dev.downstage.planner.Step;
import dev.downstage.runtime.project.Compiled;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the tasks of a run find out and make, gathered from their threads. */
final class Findings {
  private final Map<Integer, Report.Done> done = new TreeMap<>();
  private final Map<Step.Counted, Long> counts = new HashMap<>();
  private final Map<Integer, List<String>> logs = new TreeMap<>();
  private final Map<Integer, AsideFile> files = new TreeMap<>();
  private final List<List<@Nullable Object>> shown = new ArrayList<>();

  synchronized void ended(int index, Step step, OptionalLong rows, Duration time) {
    done.put(index, new Report.Done(step, rows, time));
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

  synchronized void logged(int index, List<String> lines) {
    logs.put(index, lines);
  }

  synchronized void setAside(int index, AsideFile file) {
    files.put(index, file);
  }

  synchronized void showed(List<List<@Nullable Object>> rows) {
    shown.addAll(rows);
  }

  synchronized List<AsideFile> files() {
    return List.copyOf(files.values());
  }

  /** The log is in the plan's order, whichever task was first. */
  synchronized Report report(
      Compiled compiled,
      Set<String> changed,
      List<String> remarks,
      Optional<Report.Failed> failure,
      Duration time) {
    List<String> log =
        Stream.concat(logs.values().stream().flatMap(List::stream), remarks.stream()).toList();
    return new Report(compiled, done, counts, changed, shown, log, failure, time);
  }
}
