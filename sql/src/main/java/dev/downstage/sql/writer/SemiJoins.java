package dev.downstage.sql.writer;

import dev.downstage.core.algebra.Graph;
import dev.downstage.core.algebra.Measure;
import dev.downstage.core.algebra.Node;
import dev.downstage.core.algebra.Operator;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;

/** Finds the joins that only test whether a row has a match. */
final class SemiJoins {
  private SemiJoins() {}

  /**
   * Whether nothing is wanted of the right side, and nothing comes of a row's matching more than
   * once.
   */
  static boolean onlyTests(Graph.Pruned join, Map<Node, List<Node>> readers) {
    Node node = join.node();
    if (((Operator.Join) node.operator()).kind() != Operator.JoinKind.INNER
        || !Collections.disjoint(join.needed(), node.inputs().get(1).columns())) {
      return false;
    }
    do {
      List<Node> next = readers.getOrDefault(node, List.of());
      if (next.size() != 1) {
        return false;
      }
      node = next.get(0);
    } while (node.isRepeatable()
        && (node.operator() instanceof Operator.Project
            || node.operator() instanceof Operator.Filter));
    return node.operator() instanceof Operator.Aggregate aggregate
        && aggregate.measures().stream()
            .map(Measure::statistic)
            .noneMatch(EnumSet.of(Measure.Statistic.SUM, Measure.Statistic.COUNT)::contains);
  }
}
