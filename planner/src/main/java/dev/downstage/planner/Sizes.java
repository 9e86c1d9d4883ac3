package dev.downstage.planner;

import dev.downstage.core.algebra.Input;
import dev.downstage.core.algebra.Node;
import dev.downstage.core.algebra.Operator;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.sink.Result;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Keeps queries within a dialect's limit. Measuring one means writing it, so a bound that is cheap
 * to add up stands in until it passes the limit.
 */
final class Sizes {
  /** The most parts that one operator can add to a query. */
  private static final int PARTS_PER_NODE = 3;

  private final Map<Node, Long> bounds = new HashMap<>();

  long bound(Node node) {
    return bounds.getOrDefault(
        node, node.scanned().orElse(null) instanceof Input.OfWorkView view ? view.size() + 1 : 1L);
  }

  /** Whether the node, whose inputs have been seen here, can be one query at the site. */
  boolean fits(Node node, List<Column> columns, Site site) {
    long sum = node.inputs().stream().mapToLong(this::bound).sum();
    long bound =
        node.inputs().isEmpty()
            ? bound(node)
            : site.readsBy(node)
                * (sum
                    + (node.operator() instanceof Operator.Union ? node.inputs().size() : 0)
                    + PARTS_PER_NODE);
    if (bound > site.dialect().mostParts()) {
      bound = site.statements().size(new Result(node, columns)) + 1;
    }
    bounds.put(node, bound);
    return bound <= site.dialect().mostParts();
  }
}
