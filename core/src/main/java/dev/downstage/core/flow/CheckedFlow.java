package dev.downstage.core.flow;

import dev.downstage.core.diagnostic.Span;
import dev.downstage.core.sink.Sink;
import dev.downstage.core.sink.Trigger;
import java.util.List;

/**
 * A flow whose names and types are sound, lowered to the algebra.
 *
 * @param sinks in an order in which a stage's checks come before those of the stages that it feeds
 */
public record CheckedFlow(List<StageSummary> stages, List<Sink> sinks, List<Trigger> triggers) {
  /**
   * @param used whether any of its rows can reach a target
   */
  public record StageSummary(String name, Role role, boolean used, Span span) {}

  public enum Role {
    SOURCE,
    TRANSFORM,
    TARGET
  }
}
