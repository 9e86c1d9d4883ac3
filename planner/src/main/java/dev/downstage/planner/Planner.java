package dev.downstage.planner;

import dev.downstage.core.algebra.Input;
import dev.downstage.core.algebra.Node;
import dev.downstage.core.algebra.Operator;
import dev.downstage.core.catalog.FileShape;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.flow.CheckedFlow;
import dev.downstage.core.flow.Settings;
import dev.downstage.core.sink.Sink;
import dev.downstage.core.sink.Trigger;
import dev.downstage.core.type.Values;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Plans a checked flow. */
public final class Planner {
  private Planner() {}

  /**
   * @param sites the site of each connection that the flow uses
   * @param runId names the run's work objects
   */
  public static Plan plan(
      CheckedFlow flow, Settings settings, Function<String, Site> sites, String runId) {
    Work work = new Work(flow.sinks());
    List<String> notes = new ArrayList<>();
    Settings.Mode mode = settings.mode();
    Placement placement = new Placement(work, mode, sites);
    List<Plan.Placed> stages = describe(flow, work, placement, sites);
    Optional<Plan.Placed> unpushed =
        stages.stream().filter(Plan.Placed::transformsInEngine).findFirst();
    if (unpushed.isPresent()
        && settings.fallback() == Settings.Fallback.ETL
        && mode != Settings.Mode.ETL) {
      notes.add(
          "Everything runs in the engine, as fallback: etl asks, because "
              + Names.cite(unpushed.get().stage().name())
              + " cannot be pushed: "
              + unpushed.get().reason()
              + ".");
      mode = Settings.Mode.ETL;
      placement = new Placement(work, mode, sites);
      stages = describe(flow, work, placement, sites);
    }
    Scheduler scheduler =
        new Scheduler(work, new Segments(work, placement, runId), flow.triggers(), sites, runId);
    notes.addAll(scheduler.notes());
    List<Sink.Write> writes =
        flow.sinks().stream()
            .filter(Sink.Write.class::isInstance)
            .map(Sink.Write.class::cast)
            .toList();
    return new Plan(
        settings,
        verdict(stages, mode, work, placement),
        stages,
        scheduler.steps(),
        writes,
        committed(flow, work, writes),
        List.copyOf(notes));
  }

  private static List<Plan.Placed> describe(
      CheckedFlow flow, Work work, Placement placement, Function<String, Site> sites) {
    Map<String, List<Node>> nodes =
        work.nodes().stream().collect(Collectors.groupingBy(node -> node.origin().stage()));
    Map<String, Sink> writes =
        work.sinks().stream()
            .filter(Sink.Write.class::isInstance)
            .collect(Collectors.toMap(sink -> sink.origin().stage(), sink -> sink));
    List<Plan.Placed> stages = new ArrayList<>();
    for (CheckedFlow.StageSummary stage : flow.stages()) {
      List<Node> own = nodes.getOrDefault(stage.name(), List.of());
      Sink write = writes.get(stage.name());
      if (own.isEmpty()) {
        stages.add(new Plan.Placed(stage, Optional.empty(), "no target gets its rows", false));
      } else if (write instanceof Sink.FileWrite || placement.readsFile(stage.name())) {
        stages.add(
            new Plan.Placed(
                stage,
                Optional.of(Site.ENGINE),
                write == null ? "reads a file" + guesses(own.get(0)) : "writes a file",
                false));
      } else {
        Optional<Site> table =
            write instanceof Sink.TableWrite target
                ? Optional.of(sites.apply(target.connection()))
                : Optional.empty();
        stages.add(describe(stage, own, placement, table));
      }
    }
    return List.copyOf(stages);
  }

  private static Plan.Placed describe(
      CheckedFlow.StageSummary stage, List<Node> own, Placement placement, Optional<Site> table) {
    boolean transforms = stage.role() == CheckedFlow.Role.TRANSFORM;
    Optional<Node> inEngine =
        own.stream()
            .filter(node -> placement.site(node).isEngine())
            .filter(
                node ->
                    transforms
                        || !(node.operator() instanceof Operator.Project project
                            && project.isTrivial()))
            .findFirst();
    if (transforms) {
      Node telling =
          inEngine.orElse(
              own.stream()
                  .filter(
                      node ->
                          node.inputs().stream()
                              .anyMatch(
                                  input -> !placement.site(input).equals(placement.site(node))))
                  .findFirst()
                  .orElse(own.get(0)));
      return new Plan.Placed(
          stage,
          Optional.of(placement.site(telling)),
          placement.reason(telling),
          inEngine.isPresent());
    }
    String reason =
        (table.isPresent() ? "writes a table" : "read where it is")
            + inEngine
                .map(
                    node ->
                        "; its values are converted in the engine, because "
                            + placement.reason(node))
                .orElse("");
    return new Plan.Placed(
        stage,
        table.or(() -> Optional.of(placement.site(own.get(0)))),
        reason,
        inEngine.isPresent());
  }

  /** Sequences come first: DuckDB's give the same values again unless the draw is committed. */
  private static List<String> committed(CheckedFlow flow, Work work, List<Sink.Write> writes) {
    Set<String> connections = new LinkedHashSet<>();
    work.nodes().stream()
        .flatMap(node -> node.drawn().stream())
        .forEach(sequence -> connections.add(sequence.connection()));
    writes.stream()
        .filter(Sink.TableWrite.class::isInstance)
        .forEach(write -> connections.add(((Sink.TableWrite) write).connection()));
    flow.triggers().stream()
        .map(Trigger::action)
        .filter(Trigger.Statement.class::isInstance)
        .forEach(action -> connections.add(((Trigger.Statement) action).connection()));
    return List.copyOf(connections);
  }

  /** What was found out about a file, where it is not the usual. */
  private static String guesses(Node scan) {
    if (!(scan.scanned().orElse(null) instanceof Input.OfFile file
        && file.shape() instanceof FileShape.Delimited text)) {
      return "";
    }
    FileShape.Layout layout = text.layout();
    return (layout.skipRows() == 0 ? "" : ", from line " + (layout.skipRows() + 1))
        + (layout.delimiter() == ','
            ? ""
            : ", split at " + Names.cite(Values.printable(String.valueOf(layout.delimiter()))));
  }

  private static Plan.Verdict verdict(
      List<Plan.Placed> stages, Settings.Mode mode, Work work, Placement placement) {
    if (mode == Settings.Mode.ETL
        || work.nodes().stream().allMatch(node -> placement.site(node).isEngine())) {
      return Plan.Verdict.NO_PUSHDOWN;
    }
    if (stages.stream().noneMatch(Plan.Placed::transformsInEngine)) {
      return Plan.Verdict.FULL_PUSHDOWN;
    }
    Set<String> transforms =
        stages.stream()
            .map(Plan.Placed::stage)
            .filter(stage -> stage.role() == CheckedFlow.Role.TRANSFORM)
            .map(CheckedFlow.StageSummary::name)
            .collect(Collectors.toSet());
    boolean some =
        work.nodes().stream()
            .anyMatch(
                node ->
                    !placement.site(node).isEngine() && transforms.contains(node.origin().stage()));
    return some ? Plan.Verdict.PARTIAL_PUSHDOWN : Plan.Verdict.NO_PUSHDOWN;
  }
}
