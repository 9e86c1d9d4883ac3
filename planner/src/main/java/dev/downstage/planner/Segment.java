package dev.downstage.planner;

import dev.downstage.core.algebra.Graph;
import dev.downstage.core.algebra.Input;
import dev.downstage.core.algebra.Node;
import dev.downstage.core.sink.Result;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A part of the graph that runs as one statement.
 *
 * @param end the node of the work whose rows it gives
 */
record Segment(Site site, Result result, Node end) {
  List<Node> leaves() {
    return Graph.inOrder(List.of(result.node())).stream()
        .filter(node -> node.inputs().isEmpty())
        .toList();
  }

  /** What it reads, and what the views among that do. */
  Stream<Input> inputs() {
    return leaves().stream()
        .flatMap(leaf -> leaf.scanned().stream())
        .flatMap(
            input ->
                input instanceof Input.OfWorkView view
                    ? Stream.concat(Stream.of(input), view.beneath().stream())
                    : Stream.of(input));
  }

  boolean scans(Predicate<Input> test) {
    return inputs().anyMatch(test);
  }
}
