package dev.downstage.planner;

import dev.downstage.core.algebra.Graph;
import dev.downstage.core.algebra.Lookups;
import dev.downstage.core.algebra.Node;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.sink.Sink;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The nodes that a flow's sinks need, without the columns that they do not. */
final class Work {
  private final Map<Node, Graph.Pruned> byOriginal;
  private final Map<Node, List<Column>> needed = new LinkedHashMap<>();
  private final Map<Node, List<Node>> readers = new HashMap<>();
  private final List<Sink> sinks;

  Work(List<Sink> sinks) {
    this.sinks = sinks;
    Map<Node, List<Column>> wanted = new LinkedHashMap<>();
    sinks.forEach(sink -> wanted.put(sink.result().node(), sink.result().columns()));
    byOriginal = Graph.prune(wanted);
    for (Graph.Pruned pruned : byOriginal.values()) {
      needed.put(pruned.node(), pruned.needed());
      pruned
          .node()
          .inputs()
          .forEach(
              input ->
                  readers.computeIfAbsent(input, unused -> new ArrayList<>()).add(pruned.node()));
    }
  }

  List<Sink> sinks() {
    return sinks;
  }

  List<Sink.TableWrite> tableWrites() {
    return sinks.stream()
        .filter(Sink.TableWrite.class::isInstance)
        .map(Sink.TableWrite.class::cast)
        .toList();
  }

  /** Inputs before their readers. */
  List<Node> nodes() {
    return List.copyOf(needed.keySet());
  }

  /** Every sink has a node of its own, which nothing else reads. */
  Node root(Sink sink) {
    return Lookups.get(byOriginal, sink.result().node()).node();
  }

  /** One for each time that the node is read. */
  List<Node> readers(Node node) {
    return readers.getOrDefault(node, List.of());
  }

  List<Column> needed(Node node) {
    return Lookups.get(needed, node);
  }

  /** The columns of a node that these of its readers need. */
  List<Column> neededBy(Node node, List<Node> some) {
    Set<Column> wanted = new HashSet<>();
    for (Node reader : some) {
      wanted.addAll(needed(reader));
      wanted.addAll(reader.operator().uses());
    }
    return needed(node).stream().filter(wanted::contains).toList();
  }
}
