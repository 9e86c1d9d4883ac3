package dev.downstage.planner;

import dev.downstage.core.diagnostic.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A plan as its user reads it: the verdict, each stage's site and why, and the steps. */
public record CompileLog(String flow, Plan plan) {
  /** Everything but the steps. */
  public String placement() {
    int nameWidth =
        plan.stages().stream().mapToInt(stage -> stage.stage().name().length()).max().orElse(1);
    int siteWidth = plan.stages().stream().mapToInt(stage -> site(stage).length()).max().orElse(1);
    StringBuilder text =
        new StringBuilder(
            plan.verdict() + ": " + flow + ", mode " + Names.of(plan.settings().mode()) + "\n\n");
    for (Plan.Placed stage : plan.stages()) {
      text.append(
          String.format(
              Locale.ROOT,
              "  %-" + nameWidth + "s  %-" + siteWidth + "s  %s\n",
              stage.stage().name(),
              site(stage),
              stage.reason()));
    }
    plan.notes().forEach(note -> text.append('\n').append(note).append('\n'));
    return text.toString();
  }

  public static String site(Plan.Placed stage) {
    return stage.site().map(Site::name).orElse("none");
  }

  /** The steps as a script, each under a comment that says where and why it runs. */
  public String script() {
    List<String> steps = new ArrayList<>();
    for (Step step : plan.steps()) {
      // A name with a line end in it must not end the comment.
      steps.add(
          "-- "
              + (steps.size() + 1)
              + ". "
              + headline(step).replaceAll("\\R", " ")
              + "\n"
              + step.sql().text()
              + ";\n");
    }
    return String.join("\n", steps);
  }

  public static String headline(Step step) {
    return (step.action() instanceof Step.Transfer transfer
            ? step.site() + " -> " + transfer.to()
            : step.site().name())
        + ": "
        + step.purpose();
  }
}
