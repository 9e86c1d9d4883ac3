package dev.downstage.core.stage.group;

import dev.downstage.core.algebra.SortKey;
import dev.downstage.core.compute.Comparisons;
import dev.downstage.core.compute.Conversions;
import dev.downstage.core.diagnostic.Problem;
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
import dev.downstage.core.stage.RowNumbers;
import dev.downstage.core.stage.Stage;
import dev.downstage.core.type.Type;
import dev.downstage.core.yaml.Item;
import dev.downstage.core.yaml.Mapping;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Turns columns into rows: each new column takes the values of its listed ones in turn. */
record HorizontalPivotStage(Text input, List<Gathered> columns, Optional<Text> index)
    implements Stage {
  record Gathered(Text name, List<Text> sources) {}

  static Stage read(Mapping keys) {
    keys.forbid(List.of("group_by", "size", "statistics"), "needs kind: vertical");
    Item item = keys.required("columns");
    List<Gathered> columns =
        item.mapping().each((name, sources) -> new Gathered(name, sources.some(Item::text)));
    if (columns.isEmpty()) {
      throw new Problem(item.span(), "\"columns\" is empty", "write it like {sales: [q1, q2]}");
    }
    return new HorizontalPivotStage(
        keys.required("input").text(), columns, keys.read("index", Item::text));
  }

  @Override
  public List<Text> inputs() {
    return List.of(input);
  }

  @Override
  public void lower(Lowering stage) {
    Link link = stage.input(input);
    List<Field> passed = new ArrayList<>(link.fields());
    passed.removeAll(
        stage
            .diagnostics()
            .each(
                columns.stream().flatMap(column -> column.sources().stream()).toList(),
                link::field));
    int count = columns.stream().mapToInt(column -> column.sources().size()).max().orElseThrow();

    TotalOrder.Numbered numbered = TotalOrder.numbered(link, stage.origin());
    Column turn = new Column("turn", Type.INT64, false);
    List<Column> key = List.of(numbered.number(), turn);
    RowWork work =
        stage.strictWorkOn(
            Link.unordered(
                    RowNumbers.repeated(numbered.link().node(), count, turn, stage.origin()),
                    link.fields())
                .ordered(
                    new Order(
                        key.stream().map(SortKey::ascending).toList(), link.order().visible()))
                .uniqueOn(key)
                .traced(link.traces()));
    FieldList fields = new FieldList(passed, stage.diagnostics());
    index.ifPresent(
        name ->
            fields.add(
                work.field(
                    name,
                    () ->
                        Conversions.cast(
                            new RowNumbers(work.row()).minus(turn.value(), 1), Type.INT32)),
                name.span()));
    for (Gathered column : columns) {
      fields.add(
          work.field(column.name(), () -> value(column, turn, count, work)), column.name().span());
    }
    stage.emit(work.finish().showing(fields.all()));
  }

  private static Scalar value(Gathered column, Column turn, int count, RowWork work) {
    List<Scalar> values =
        new Comparisons(work.row())
            .unify(
                column.sources().stream().map(name -> work.input().field(name).value()).toList());
    boolean complete = values.size() == count;
    return Scalars.choose(
        IntStream.range(0, complete ? count - 1 : values.size())
            .mapToObj(
                place ->
                    new Scalar.When(
                        RowNumbers.is(LogicOperations.EQUAL, turn.value(), place + 1L),
                        values.get(place)))
            .toList(),
        complete ? values.get(count - 1) : Scalars.nullOf(values.get(0).type()));
  }
}
