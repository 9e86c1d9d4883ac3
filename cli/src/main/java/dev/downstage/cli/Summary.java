package dev.downstage.cli;

import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.flow.CheckedFlow;
import dev.downstage.core.sink.Sink;
import dev.downstage.planner.Plan;
import dev.downstage.planner.Site;
import dev.downstage.runtime.project.Compiled;
import dev.downstage.runtime.run.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;

/** The closing lines of a run: the rows read, written and rejected. */
final class Summary {
  private Summary() {}

  static String of(Compiled compiled, Report report, Terminal terminal) {
    Plan plan = compiled.plan();
    List<String> lines = new ArrayList<>();
    int width =
        plan.stages().stream().mapToInt(stage -> stage.stage().name().length()).max().orElse(1);
    String layout = "  %-8s  %-" + width + "s  %s";
    for (Sink.Count count : Sink.Count.values()) {
      for (Plan.Placed stage : plan.stages()) {
        describe(stage, count, plan, report, terminal)
            .ifPresent(
                rows ->
                    lines.add(
                        String.format(
                            Locale.ROOT, layout, Names.of(count), stage.stage().name(), rows)));
      }
    }
    long dropped = report.total(Sink.Count.DROPPED);
    String headline =
        String.format(
            Locale.ROOT,
            "%s: %s written, %,d rejected%s, in %.1f s (%s, mode %s)",
            compiled.flow(),
            Names.count(report.total(Sink.Count.WRITTEN), "row"),
            report.total(Sink.Count.REJECTED),
            dropped == 0 ? "" : String.format(Locale.ROOT, ", %,d dropped", dropped),
            report.time().toMillis() / 1000.0,
            plan.verdict(),
            Names.of(plan.settings().mode()));
    return terminal.bold(headline) + "\n" + String.join("\n", lines);
  }

  private static Optional<String> describe(
      Plan.Placed stage, Sink.Count count, Plan plan, Report report, Terminal terminal) {
    String name = stage.stage().name();
    OptionalLong rows = report.count(name, count);
    if (rows.isEmpty()) {
      boolean inPlace = count == Sink.Count.READ && stage.stage().role() == CheckedFlow.Role.SOURCE;
      return stage.site().filter(site -> inPlace).map(site -> "inside " + site + ", not counted");
    }
    Optional<String> place =
        plan.writes().stream()
            .filter(write -> count == Sink.Count.WRITTEN && write.origin().stage().equals(name))
            .map(
                write ->
                    write instanceof Sink.TableWrite table
                        ? table.table() + " in " + table.connection()
                        : terminal.show(((Sink.FileWrite) write).path()))
            .findFirst();
    String layout =
        count == Sink.Count.READ && stage.site().equals(Optional.of(Site.ENGINE))
            ? stage.reason().replaceFirst("^[^,]*", "")
            : "";
    return Optional.of(
        Names.count(rows.getAsLong(), "row") + place.map(where -> " to " + where).orElse(layout));
  }
}
