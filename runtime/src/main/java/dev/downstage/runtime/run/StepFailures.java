package dev.downstage.runtime.run;

import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.sink.Sink;
import dev.downstage.planner.Plan;
import dev.downstage.planner.Site;
import dev.downstage.planner.Step;
import dev.downstage.runtime.files.TextRows;
import dev.downstage.runtime.rows.UnfitValue;
import java.sql.SQLException;

/** Says why a step failed, and what might make another attempt succeed. */
record StepFailures(Plan plan, Sessions sessions) {
  /**
   * @param site where the failure arose, which for a transfer may be either end
   */
  RunFailure of(Step step, Site site, SQLException problem) {
    return RunFailure.in(
        step.origin(),
        "could not " + step.purpose() + words(step, site, problem),
        problem,
        remedy(step, site, problem));
  }

  private RunFailure.Remedy remedy(Step step, Site site, SQLException problem) {
    if (problem instanceof TextRows.BadValue
        || (plan.checksInPassing()
            && String.valueOf(problem.getMessage()).contains(LogicOperations.HALTED))) {
      return RunFailure.Remedy.CHECK_FIRST;
    }
    RunFailure.Remedy remedy = sessions.remedy(site, problem);
    boolean writesTarget =
        step.counts().stream().anyMatch(counted -> counted.count() == Sink.Count.WRITTEN);
    return remedy == RunFailure.Remedy.REPAIR_ROWS && !writesTarget
        ? RunFailure.Remedy.NONE
        : remedy;
  }

  private String words(Step step, Site site, SQLException problem) {
    if (step.action() instanceof Step.Transfer transfer) {
      if (problem instanceof UnfitValue unfit) {
        String column =
            transfer
                .passage()
                .map(passage -> passage.inputs().get(unfit.column()).name())
                .orElseGet(() -> transfer.columns().get(unfit.column()).name());
        return ": column " + Names.cite(column) + " " + unfit.getMessage();
      }
      if (transfer.provision() instanceof Step.Fed && site.isEngine()) {
        return ": " + sessions.explain(site, problem);
      }
    }
    return "; " + site + " says: " + sessions.explain(site, problem);
  }
}
