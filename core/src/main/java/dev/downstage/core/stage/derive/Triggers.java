package dev.downstage.core.stage.derive;

import dev.downstage.core.compute.Routine;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.link.Lowering;
import dev.downstage.core.sink.Trigger;
import dev.downstage.core.stage.endpoint.Endpoint;
import dev.downstage.core.yaml.Mapping;
import java.util.List;

/** A stage's {@code before} and {@code after}, as written. */
record Triggers(List<Mapping> before, List<Mapping> after) {
  static Triggers read(Mapping keys) {
    return new Triggers(read(keys, "before"), read(keys, "after"));
  }

  private static List<Mapping> read(Mapping keys, String when) {
    return keys.read(when, all -> all.each(item -> item.mapping("connection", "sql", "routine")))
        .orElse(List.of());
  }

  void lower(Lowering stage) {
    for (boolean isBefore : List.of(true, false)) {
      (isBefore ? before : after)
          .forEach(
              keys ->
                  stage
                      .diagnostics()
                      .check(
                          () ->
                              stage.add(
                                  new Trigger(stage.origin(), isBefore, action(keys, stage)))));
    }
  }

  private static Trigger.Action action(Mapping keys, Lowering stage) {
    if (keys.oneOf("sql", "routine").equals("sql")) {
      return new Trigger.Statement(
          Endpoint.connection(keys.required("connection").text(), stage),
          stage.parameters().query(keys.required("sql").text()));
    }
    Text name = keys.required("routine").text();
    Routine routine =
        Names.require(
            "routine",
            name,
            stage.flow().surroundings().facts().routines().values(),
            Routine::name);
    if (!routine.parameters().isEmpty()) {
      throw new Problem(name.span(), "a trigger's routine takes no arguments");
    }
    return new Trigger.Call(routine);
  }
}
