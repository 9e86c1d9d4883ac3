package dev.downstage.runtime.project;

import dev.downstage.planner.CompileLog;
import dev.downstage.planner.Plan;
import dev.downstage.planner.Site;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A flow that is ready to run, and the connections that it runs on.
 *
 * @param withoutStagingAt compiles it again so that no rows are sent to a site to be worked on
 */
public record Compiled(
    String flow, Plan plan, Connections connections, Function<Site, Compiled> withoutStagingAt) {
  public CompileLog log() {
    return new CompileLog(flow, plan);
  }

  /**
   * The steps' SQL, fit to be shown.
   *
   * @param explained by the index of a step, its database's own plan
   */
  public String script(Map<Integer, List<String>> explained) {
    return connections.secrets().scrubSql(log().script(explained));
  }
}
