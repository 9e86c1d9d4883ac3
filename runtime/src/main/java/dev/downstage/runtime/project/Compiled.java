package dev.downstage.runtime.project;

import dev.downstage.planner.CompileLog;
import dev.downstage.planner.Plan;

/** A flow that is ready to run, and the connections that it runs on. */
public record Compiled(String flow, Plan plan, Connections connections) {
  public CompileLog log() {
    return new CompileLog(flow, plan);
  }

  /** The steps' SQL, fit to be shown. */
  public String script() {
    return connections.secrets().scrubSql(log().script());
  }
}
