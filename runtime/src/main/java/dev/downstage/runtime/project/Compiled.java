package dev.downstage.runtime.project;

import dev.downstage.planner.CompileLog;
import dev.downstage.planner.Plan;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * A flow that is ready to run, and the connections that it runs on.
 *
 * @param run the id that its work objects are named by
 * @param journal the folder of its project's journal, unless it is only a preview
 * @param again compiles it anew under the same id, and so that no rows are sent to these sites, or
 *     to any that were given before, to be worked on
 */
public record Compiled(
    String flow,
    String run,
    Plan plan,
    Connections connections,
    Optional<Path> journal,
    Function<Set<String>, Compiled> again) {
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
