package dev.downstage.core.stage.group;

import dev.downstage.core.algebra.Analytic;
import dev.downstage.core.algebra.Measure;
import dev.downstage.core.algebra.Node;
import dev.downstage.core.algebra.Operator;
import dev.downstage.core.algebra.Origin;
import dev.downstage.core.algebra.SortKey;
import dev.downstage.core.compute.Arithmetic;
import dev.downstage.core.compute.Computation;
import dev.downstage.core.diagnostic.Diagnostics;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.link.Field;
import dev.downstage.core.link.Link;
import dev.downstage.core.link.Lowering;
import dev.downstage.core.link.Order;
import dev.downstage.core.link.RowWork;
import dev.downstage.core.link.TotalOrder;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.stage.FieldList;
import dev.downstage.core.stage.Quantity;
import dev.downstage.core.stage.RowNumbers;
import dev.downstage.core.stage.Stage;
import dev.downstage.core.type.Type;
import dev.downstage.core.yaml.Item;
import dev.downstage.core.yaml.Mapping;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Turns rows into columns: the rows of a group fill numbered columns in order, and go on in another
 * row when those are full.
 */
record VerticalPivotStage(
    Text input,
    List<Text> groupBy,
    List<Text> columns,
    Quantity size,
    Optional<Text> index,
    List<Summary> summaries)
    implements Stage {
  /** More would not fit in a table of some databases. */
  private static final int MOST_COLUMNS = 1000;

  enum Statistic {
    SUM,
    AVG,
    MIN,
    MAX,
    COUNT,
    FIRST,
    LAST
  }

  record Summary(Text column, List<Statistic> statistics) {}

  static Stage read(Mapping keys) {
    return new VerticalPivotStage(
        keys.required("input").text(),
        keys.optional("group_by").map(item -> item.each(Item::text)).orElse(List.of()),
        keys.required("columns").some(Item::text),
        new Quantity("size", keys.required("size").text()),
        keys.read("index", Item::text),
        keys.read(
                "statistics",
                item ->
                    item.mapping()
                        .each(
                            (column, names) ->
                                new Summary(
                                    column, names.some(name -> name.choice(Statistic.class)))))
            .orElse(List.of()));
  }

  @Override
  public List<Text> inputs() {
    return List.of(input);
  }

  @Override
  public void lower(Lowering stage) {
    Origin origin = stage.origin();
    Diagnostics diagnostics = stage.diagnostics();
    long slots = size.whole(stage, 1, MOST_COLUMNS / columns.size());
    RowWork keying = stage.strictWorkOn(stage.input(input));
    FieldList fields = new FieldList(List.of(), diagnostics);
    List<Column> keys = diagnostics.each(groupBy, keying::key);
    for (int key = 0; key < keys.size(); key++) {
      Text name = groupBy.get(key);
      fields.add(keying.input().field(name).on(keys.get(key)), name.span());
    }
    Link link = keying.finish();
    TotalOrder order = TotalOrder.of(link, keys, origin);
    Column place = new Column("place", Type.INT64, false);
    Column next = new Column("next_place", Type.INT64, true);
    Node placed =
        RowNumbers.ranked(order, keys, place, origin)
            .then(
                origin,
                new Operator.Window(
                    keys.stream().distinct().toList(),
                    List.of(SortKey.ascending(place)),
                    List.of(new Analytic.Neighbour(next, place, true))));

    RowWork rows = stage.strictWorkOn(link.on(placed));
    RowNumbers numbers = new RowNumbers(rows.row());
    Scalar earlier = numbers.minus(place.value(), 1);
    Column part = rows.row().column("part", numbers.quotient(earlier, slots));
    Scalar slot = rows.row().named("slot", numbers.remainder(earlier, slots));
    Scalar last =
        Scalars.or(
            Scalars.isNull(next.value()), RowNumbers.is(LogicOperations.EQUAL, slot, slots - 1));
    Gathering gathering =
        new Gathering(
            rows, slot, last, new Computation(rows.row().now(), origin.span()), new ArrayList<>());
    index.ifPresent(name -> fields.add(name, part));
    for (Text name : columns) {
      diagnostics.check(
          () -> {
            for (int each = 0; each < slots; each++) {
              Column column = gathering.at(rows.key(name), each);
              fields.add(Field.of(link.field(name).name() + "_" + (each + 1), column), name.span());
            }
          });
    }
    for (Summary summary : summaries) {
      Text name = summary.column();
      for (Statistic statistic : summary.statistics()) {
        diagnostics.check(
            () -> {
              Column column = gathering.of(statistic, name);
              fields.add(
                  Field.of(link.field(name).name() + "_" + Names.of(statistic), column),
                  name.span());
            });
      }
    }

    List<Column> whole = Stream.concat(keys.stream().distinct(), Stream.of(part)).toList();
    Node gathered =
        rows.finish()
            .node()
            .then(origin, new Operator.Aggregate(whole, List.copyOf(gathering.measures())));
    stage.emit(
        Link.unordered(gathering.groups().over(gathered, origin), fields.all())
            .ordered(new Order(whole.stream().map(SortKey::ascending).toList(), false))
            .uniqueOn(whole));
  }

  /**
   * The statistics of the rows that make one row of the output.
   *
   * @param last true on the last of those rows
   */
  private record Gathering(
      RowWork rows, Scalar slot, Scalar last, Computation groups, List<Measure> measures) {
    Column at(Column values, int wanted) {
      return onlyWhere(RowNumbers.is(LogicOperations.EQUAL, slot, wanted), values);
    }

    Column of(Statistic statistic, Text name) {
      Column values = rows.key(name);
      return switch (statistic) {
        case FIRST -> at(values, 0);
        case LAST -> onlyWhere(last, values);
        case MIN -> measure(Measure.Statistic.MINIMUM, values, values.type());
        case MAX -> measure(Measure.Statistic.MAXIMUM, values, values.type());
        case COUNT -> measure(Measure.Statistic.COUNT, values, Type.INT64);
        case SUM -> sum(values, name, Type.INT64);
        case AVG ->
            groups.column(
                values.name(),
                new Arithmetic(groups)
                    .average(
                        sum(values, name, new Type.Decimal(Type.MOST_DIGITS, 0)).value(),
                        of(Statistic.COUNT, name).value()));
      };
    }

    private Column sum(Column values, Text name, Type ofIntegers) {
      Column numbers =
          rows.row()
              .about(
                  Computation.Subject.column(name.value(), name.span()),
                  () ->
                      rows.row().column(values.name(), rows.conversions().number(values.value())));
      Type type =
          numbers.type() instanceof Type.Decimal decimal
              ? new Type.Decimal(Type.MOST_DIGITS, decimal.scale())
              : numbers.type() instanceof Type.Int ? ofIntegers : numbers.type();
      return measure(Measure.Statistic.SUM, numbers, type);
    }

    /** The condition is true on one row at most, so the greatest value is that row's. */
    private Column onlyWhere(Scalar condition, Column values) {
      Column alone = rows.row().column(values.name(), Scalars.only(condition, values.value()));
      return measure(Measure.Statistic.MAXIMUM, alone, values.type());
    }

    private Column measure(Measure.Statistic statistic, Column values, Type type) {
      Column column =
          new Column(
              values.name(), type, values.nullable() && statistic != Measure.Statistic.COUNT);
      measures.add(new Measure(column, statistic, Optional.of(values)));
      return column;
    }
  }
}
