package dev.downstage.core.stage.group;

import dev.downstage.core.algebra.Analytic;
import dev.downstage.core.algebra.Measure;
import dev.downstage.core.algebra.Node;
import dev.downstage.core.algebra.Operator;
import dev.downstage.core.algebra.Origin;
import dev.downstage.core.algebra.SortKey;
import dev.downstage.core.compute.Computation;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.link.Link;
import dev.downstage.core.link.RowWork;
import dev.downstage.core.link.TotalOrder;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.type.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What an aggregator does with its rows once its expressions are computed: any passes that give
 * each row something about its whole group, and then the measures. Whatever is asked for twice is
 * done once.
 */
final class GroupRows {
  private final RowWork work;
  private final Origin origin;
  private final Set<Column> keys = new LinkedHashSet<>();
  private final Map<Request, Measure> measures = new LinkedHashMap<>();
  private final List<Pass> passes = new ArrayList<>();

  private record Request(Measure.Statistic statistic, Optional<Column> values, Type type) {}

  /**
   * A numbering of the rows of each group that agree on {@code taken}.
   *
   * @param order empty for the input's own
   */
  private record Numbering(Optional<Column> taken, List<SortKey> order, boolean backwards) {}

  GroupRows(RowWork work, Origin origin) {
    this.work = work;
    this.origin = origin;
  }

  /** The work on each row, which comes before the first pass. */
  RowWork work() {
    return work;
  }

  void groupBy(Column key) {
    keys.add(key);
  }

  List<Column> keys() {
    return List.copyOf(keys);
  }

  /** Windows over the groups, and then work on each row that cannot fail. */
  final class Pass {
    private final Map<Request, Measure> totals = new LinkedHashMap<>();
    private final Map<Numbering, Column> places = new LinkedHashMap<>();
    private final Computation row = new Computation(work.row().facts(), origin.span());

    Computation row() {
      return row;
    }

    /** On each row, the statistic of its whole group. */
    Scalar total(Measure.Statistic statistic, Column values) {
      return measured(totals, request(statistic, values)).value();
    }

    /**
     * The row's place among those of its group that have a value.
     *
     * @param order the columns to order by, or none for the input's own order
     */
    Scalar place(Column values, List<Column> order, boolean backwards) {
      Optional<Column> taken =
          Optional.of(values)
              .filter(Column::nullable)
              .map(
                  each ->
                      work.row().column(each.name() + "_given", Scalars.isNotNull(each.value())));
      return places
          .computeIfAbsent(
              new Numbering(taken, order.stream().map(SortKey::ascending).toList(), backwards),
              unused -> new Column(values.name() + "_place", Type.INT64, false))
          .value();
    }

    private Node over(Node input, List<SortKey> arrival) {
      Node node = input;
      if (!totals.isEmpty()) {
        List<Analytic> analytics =
            totals.values().stream()
                .<Analytic>map(each -> new Analytic.Total(each, false))
                .toList();
        node = node.then(origin, new Operator.Window(keys(), List.of(), analytics));
      }
      for (Map.Entry<Numbering, Column> place : places.entrySet()) {
        Numbering numbering = place.getKey();
        node =
            node.then(
                origin,
                new Operator.Window(
                    Stream.concat(keys.stream(), numbering.taken().stream()).toList(),
                    (numbering.order().isEmpty() ? arrival : numbering.order())
                        .stream().map(key -> numbering.backwards() ? key.reversed() : key).toList(),
                    List.of(new Analytic.Ranking(place.getValue(), Analytic.Rank.ROW_NUMBER))));
      }
      return row.over(node, origin);
    }
  }

  /** Each pass, from 0, can read what the earlier ones computed. */
  Pass pass(int number) {
    while (passes.size() <= number) {
      passes.add(new Pass());
    }
    return passes.get(number);
  }

  Column measure(Measure.Statistic statistic, Column values) {
    return measured(measures, request(statistic, values));
  }

  /** A sum that is a decimal even of integers, whose mean fits an int64 where their sum may not. */
  Column wideSum(Column values) {
    return measured(
        measures, new Request(Measure.Statistic.SUM, Optional.of(values), widest(values.type())));
  }

  private static Request request(Measure.Statistic statistic, Column values) {
    Type type =
        switch (statistic) {
          case COUNT, COUNT_DISTINCT -> Type.INT64;
          case MINIMUM, MAXIMUM -> values.type();
          case SUM -> values.type() instanceof Type.Int ? Type.INT64 : widest(values.type());
        };
    boolean everyRow = statistic == Measure.Statistic.COUNT && !values.nullable();
    return new Request(statistic, everyRow ? Optional.empty() : Optional.of(values), type);
  }

  private static Type widest(Type number) {
    return number instanceof Type.Exact exact
        ? new Type.Decimal(Type.MOST_DIGITS, exact.scale())
        : number;
  }

  private static Column measured(Map<Request, Measure> known, Request request) {
    Measure.Statistic statistic = request.statistic();
    boolean counts =
        statistic == Measure.Statistic.COUNT || statistic == Measure.Statistic.COUNT_DISTINCT;
    Column column =
        new Column(
            request.values().map(Column::name).orElse("row") + "_" + Names.of(statistic),
            request.type(),
            !counts && request.values().orElseThrow().nullable());
    return known
        .computeIfAbsent(request, unused -> new Measure(column, statistic, request.values()))
        .column();
  }

  /** One row for each group of the finished rows, with its keys and measures. */
  Node summarize(Link rows) {
    boolean ordered =
        passes.stream()
            .flatMap(pass -> pass.places.keySet().stream())
            .anyMatch(numbering -> numbering.order().isEmpty());
    TotalOrder arrival =
        ordered ? TotalOrder.of(rows, keys(), origin) : new TotalOrder(rows.node(), List.of());
    Node node = arrival.node();
    for (Pass pass : passes) {
      node = pass.over(node, arrival.keys());
    }
    return node.then(origin, new Operator.Aggregate(keys(), List.copyOf(measures.values())));
  }
}
