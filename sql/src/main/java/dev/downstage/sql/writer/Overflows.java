package dev.downstage.sql.writer;

import dev.downstage.core.algebra.Graph;
import dev.downstage.core.algebra.Input;
import dev.downstage.core.algebra.Lookups;
import dev.downstage.core.algebra.Node;
import dev.downstage.core.algebra.Operator;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.sink.Result;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds where an optimizer could make arithmetic overflow on a row that the flow has already
 * removed. It moves conditions and join keys towards the scans, past earlier filters and joins.
 */
final class Overflows {
  /**
   * @param thinned whether a filter or a join has left rows out on the way
   * @param delicate the columns that might overflow on those rows
   */
  record Rows(boolean thinned, Set<Column> delicate) {
    boolean endanger(Scalar value) {
      List<Column> read = new ArrayList<>();
      value.forEachColumn(read::add);
      return (thinned && Scalars.mayOverflow(value)) || read.stream().anyMatch(delicate::contains);
    }
  }

  private final Map<Node, Rows> known = new HashMap<>();

  static Rows of(Result result) {
    Overflows overflows = new Overflows();
    Map<Node, Graph.Pruned> nodes = Graph.prune(Map.of(result.node(), result.columns()));
    nodes.values().forEach(overflows::add);
    return Lookups.get(overflows.known, Lookups.get(nodes, result.node()).node());
  }

  /** Whether this input must be computed in full before the node sees it. */
  boolean needsFence(Node node, int index) {
    Rows input = Lookups.get(known, node.inputs().get(index));
    if (node.operator() instanceof Operator.Join join) {
      // PostgreSQL computes the columns of a side that may be missing as early as it can.
      boolean mayBeMissing = index == 0 ? join.kind().keepsRight() : join.kind().keepsLeft();
      return input.delicate().stream()
          .anyMatch(column -> mayBeMissing || join.uses().contains(column));
    }
    return node.operator() instanceof Operator.Filter filter && input.endanger(filter.condition());
  }

  /** Takes note of a node, after its inputs. */
  void add(Graph.Pruned pruned) {
    Node node = pruned.node();
    Operator operator = node.operator();
    boolean thinned = operator instanceof Operator.Filter || operator instanceof Operator.Join;
    Set<Column> delicate = new HashSet<>();
    for (int index = 0; index < node.inputs().size(); index++) {
      Rows input = Lookups.get(known, node.inputs().get(index));
      thinned |= input.thinned();
      delicate.addAll(needsFence(node, index) ? Set.of() : input.delicate());
    }
    if (node.scanned().orElse(null) instanceof Input.OfWorkView view) {
      // An optimizer sees through a view.
      thinned = view.thinned();
      delicate.addAll(view.delicate());
    } else if (operator instanceof Operator.Project project) {
      Rows input = Lookups.get(known, node.inputs().get(0));
      project.computed().stream()
          .filter(each -> input.endanger(each.value()))
          .forEach(each -> delicate.add(each.column()));
    } else if (operator instanceof Operator.Union union) {
      union.merged().stream()
          .filter(each -> each.sources().stream().anyMatch(delicate::contains))
          .forEach(each -> delicate.add(each.column()));
    }
    delicate.retainAll(new HashSet<>(pruned.needed()));
    known.put(node, new Rows(thinned, delicate));
  }
}
