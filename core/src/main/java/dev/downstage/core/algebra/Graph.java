package dev.downstage.core.algebra;

import dev.downstage.core.scalar.Column;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Walks and trims graphs of nodes, without recursion: a flow may be thousands of nodes deep. */
public final class Graph {
  private Graph() {}

  /** The roots and all that they read, each once, inputs before their readers. */
  public static List<Node> inOrder(Collection<Node> roots) {
    return inOrder(roots, Node::inputs);
  }

  public static <T> List<T> inOrder(Collection<T> roots, Function<T, List<T>> inputs) {
    record Visit<T>(T node, Iterator<T> rest) {}
    List<T> order = new ArrayList<>();
    Set<T> seen = new HashSet<>();
    Deque<Visit<T>> path = new ArrayDeque<>();
    Iterator<T> restOfRoots = roots.iterator();
    while (!path.isEmpty() || restOfRoots.hasNext()) {
      Iterator<T> rest = path.isEmpty() ? restOfRoots : path.getFirst().rest();
      if (!rest.hasNext()) {
        order.add(path.pop().node());
        continue;
      }
      T next = rest.next();
      if (seen.add(next)) {
        path.push(new Visit<>(next, inputs.apply(next).iterator()));
      }
    }
    return order;
  }

  public static <T> List<T> reversed(List<T> items) {
    List<T> copy = new ArrayList<>(items);
    Collections.reverse(copy);
    return copy;
  }

  /** A node with no work that nothing needs, and those of its columns that something does need. */
  public record Pruned(Node node, List<Column> needed) {}

  /** Rebuilds the graph for the wanted columns of its roots. Keyed by the old nodes, in order. */
  public static Map<Node, Pruned> prune(Map<Node, ? extends Collection<Column>> wanted) {
    List<Node> order = inOrder(wanted.keySet());
    Map<Node, Set<Column>> needs = new HashMap<>();
    wanted.forEach((root, columns) -> needs.put(root, new HashSet<>(columns)));
    for (Node node : reversed(order)) {
      Set<Column> needed = Lookups.get(needs, node);
      Set<Column> fromInputs = new HashSet<>(needed);
      fromInputs.addAll(node.operator().keeping(needed).uses());
      for (Node input : node.inputs()) {
        Set<Column> ofInput = needs.computeIfAbsent(input, unused -> new HashSet<>());
        input.columns().stream().filter(fromInputs::contains).forEach(ofInput::add);
      }
    }
    Map<Node, Pruned> pruned = new LinkedHashMap<>();
    for (Node node : order) {
      Set<Column> needed = Lookups.get(needs, node);
      List<Node> inputs =
          node.inputs().stream().map(input -> Lookups.get(pruned, input).node()).toList();
      Node rebuilt = new Node(node.origin(), node.operator().keeping(needed), inputs);
      pruned.put(
          node, new Pruned(rebuilt, rebuilt.columns().stream().filter(needed::contains).toList()));
    }
    return pruned;
  }
}
