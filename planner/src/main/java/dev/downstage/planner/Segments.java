package dev.downstage.planner;

import dev.downstage.core.algebra.Graph;
import dev.downstage.core.algebra.Input;
import dev.downstage.core.algebra.Lookups;
import dev.downstage.core.algebra.Node;
import dev.downstage.core.algebra.Operator;
import dev.downstage.core.algebra.Pass;
import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.catalog.TableName;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.sink.Result;
import dev.downstage.core.sink.Sink;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The placed graph, cut wherever rows change site or must be stored. Beyond each cut stands a scan
 * of a work table, and a supply that says how to fill it.
 */
final class Segments {
  /** A part of the graph that runs as one statement. */
  record Segment(Site site, Result result) {
    List<Node> leaves() {
      return Graph.inOrder(List.of(result.node())).stream()
          .filter(node -> node.inputs().isEmpty())
          .toList();
    }

    boolean scans(Predicate<Input> test) {
      return leaves().stream().flatMap(leaf -> leaf.scanned().stream()).anyMatch(test);
    }
  }

  /**
   * @param once whether one statement reads it, once
   * @param passage the row pass that the rows go through on the way
   */
  record Supply(
      Segment from,
      Site to,
      TableName table,
      List<StoredColumn> columns,
      boolean once,
      Node scan,
      Optional<Step.Passage> passage) {}

  /** A node as its readers at one site see it. */
  private record Local(Node node, boolean repeatable) {}

  private record Key(Node node, Site site) {}

  private final Work work;
  private final Placement placement;
  private final String runId;
  private final Map<Key, Local> locals = new HashMap<>();
  private final Map<Node, Supply> supplies = new HashMap<>();

  Segments(Work work, Placement placement, String runId) {
    this.work = work;
    this.placement = placement;
    this.runId = runId;
    work.nodes().forEach(this::cut);
  }

  Segment of(Sink sink) {
    Node root = work.root(sink);
    Site site = placement.site(root);
    return new Segment(
        site, new Result(Lookups.get(locals, new Key(root, site)).node(), sink.result().columns()));
  }

  /** What must be filled before the segment can run. */
  List<Supply> needs(Segment segment) {
    return segment.leaves().stream().map(supplies::get).filter(Objects::nonNull).toList();
  }

  /** The same rows, by way of a work table at that site. */
  Segment through(Segment segment, Site site) {
    return new Segment(
        site, new Result(supply(segment, site, true).scan(), segment.result().columns()));
  }

  private void cut(Node node) {
    Site site = placement.site(node);
    Local local =
        node.operator() instanceof Operator.RowPass rowPass
            ? passed(node, rowPass.pass())
            : computed(node, site);
    Map<Site, List<Node>> readers =
        work.readers(node).stream()
            .collect(
                Collectors.groupingBy(placement::site, LinkedHashMap::new, Collectors.toList()));
    int reads =
        readers.entrySet().stream()
            .mapToInt(each -> each.getKey().equals(site) ? each.getValue().size() : 1)
            .sum();
    if ((reads > 1 && !local.repeatable()) || node.drawn().isPresent()) {
      local =
          new Local(
              supply(new Segment(site, new Result(local.node(), work.needed(node))), site, false)
                  .scan(),
              true);
    }
    locals.put(new Key(node, site), local);
    readers.remove(site);
    for (Map.Entry<Site, List<Node>> elsewhere : readers.entrySet()) {
      Site to = elsewhere.getKey();
      boolean once =
          elsewhere.getValue().size() == 1
              && (to.isEngine() || neverForks(elsewhere.getValue().get(0)));
      Supply supply =
          supply(
              new Segment(
                  site, new Result(local.node(), work.neededBy(node, elsewhere.getValue()))),
              to,
              once);
      // The engine reads a stream if it can, so it stores only where the rows first fork.
      locals.put(new Key(node, to), new Local(supply.scan(), !(once && to.isEngine())));
    }
  }

  private Local computed(Node node, Site site) {
    List<Local> inputs =
        node.inputs().stream().map(input -> Lookups.get(locals, new Key(input, site))).toList();
    return new Local(
        new Node(node.origin(), node.operator(), inputs.stream().map(Local::node).toList()),
        node.isRepeatable() && inputs.stream().allMatch(Local::repeatable));
  }

  /** The pass reads its sorted rows from wherever they are, and streams its own into the engine. */
  private Local passed(Node node, Pass pass) {
    Node input = node.inputs().get(0);
    Site site = placement.site(input);
    List<Column> read = work.neededBy(input, List.of(node));
    Segment from =
        new Segment(site, new Result(Lookups.get(locals, new Key(input, site)).node(), read));
    return new Local(
        supply(
                from,
                Site.ENGINE,
                true,
                Optional.of(new Step.Passage(pass, read, work.needed(node))))
            .scan(),
        false);
  }

  private boolean neverForks(Node node) {
    Node last = node;
    while (work.readers(last).size() == 1) {
      last = work.readers(last).get(0);
    }
    return work.readers(last).isEmpty();
  }

  private Supply supply(Segment from, Site to, boolean once) {
    return supply(from, to, once, Optional.empty());
  }

  private Supply supply(Segment from, Site to, boolean once, Optional<Step.Passage> passage) {
    String name = "downstage_" + runId + "_" + (supplies.size() + 1);
    TableName table =
        to.stagingSchema().map(schema -> TableName.of(schema, name)).orElse(TableName.of(name));
    List<Column> columns = passage.map(Step.Passage::outputs).orElse(from.result().columns());
    List<StoredColumn> stored = to.statements().workColumns(columns);
    List<Operator.Read> reads =
        IntStream.range(0, columns.size())
            .mapToObj(index -> new Operator.Read(columns.get(index), stored.get(index)))
            .toList();
    Node scan =
        new Node(
            from.result().node().origin(),
            new Operator.Scan(new Input.OfWorkTable(table), reads, Optional.empty()),
            List.of());
    Supply supply = new Supply(from, to, table, stored, once, scan, passage);
    supplies.put(scan, supply);
    return supply;
  }
}
