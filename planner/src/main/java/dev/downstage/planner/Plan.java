package dev.downstage.planner;

import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.flow.CheckedFlow;
import dev.downstage.core.flow.Settings;
import dev.downstage.core.sink.Sink;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a flow will run.
 *
 * @param notes what the user should know of choices made on the way
 * @param committed the connections whose transactions are kept, in the order of their commits
 * @param writes the targets, which change only when the last step is done
 */
public record Plan(
    Settings settings,
    Verdict verdict,
    List<Placed> stages,
    List<Step> steps,
    List<Sink.Write> writes,
    List<String> committed,
    List<String> notes) {
  public enum Verdict {
    FULL_PUSHDOWN,
    PARTIAL_PUSHDOWN,
    NO_PUSHDOWN;

    @Override
    public String toString() {
      return Names.of(this).replace('_', ' ');
    }
  }

  /**
   * Where a stage runs.
   *
   * @param site empty if it does not run, because no target gets its rows
   * @param transformsInEngine whether the engine does more for it than read or write a file
   */
  public record Placed(
      CheckedFlow.StageSummary stage,
      Optional<Site> site,
      String reason,
      boolean transformsInEngine) {}

  /** The stages that stop the run, under {@code fallback: fail}. */
  public List<Placed> refused() {
    boolean strict =
        settings.fallback() == Settings.Fallback.FAIL && settings.mode() != Settings.Mode.ETL;
    return stages.stream().filter(stage -> strict && stage.transformsInEngine()).toList();
  }

  /** The sites that its steps touch, in order of first use. */
  public List<Site> sites() {
    return steps.stream()
        .flatMap(step -> Stream.concat(Stream.of(step.site()), written(step).stream()))
        .distinct()
        .toList();
  }

  /** The connections in which anything is created or written, if only a work table. */
  public Set<String> changedConnections() {
    return steps.stream()
        .flatMap(step -> written(step).stream())
        .filter(site -> !site.isEngine())
        .map(Site::name)
        .collect(Collectors.toSet());
  }

  /** The databases that hold no target, and that no step after this one uses. */
  public List<Site> sourcesDoneAfter(int index) {
    Set<String> needed = new HashSet<>(Set.of(Site.ENGINE.name()));
    needed.addAll(committed);
    steps.stream()
        .skip(index + 1L)
        .forEach(
            step ->
                Stream.concat(Stream.of(step.site()), written(step).stream())
                    .forEach(site -> needed.add(site.name())));
    return sites().stream().filter(site -> !needed.contains(site.name())).toList();
  }

  private static Optional<Site> written(Step step) {
    return step.action() instanceof Step.Transfer transfer
        ? Optional.of(transfer.to())
        : Optional.of(step.site()).filter(site -> step.action() instanceof Step.Execute);
  }
}
