package dev.downstage.core.link;

import dev.downstage.core.algebra.Measure;
import dev.downstage.core.algebra.Node;
import dev.downstage.core.algebra.Operator;
import dev.downstage.core.algebra.Origin;
import dev.downstage.core.compute.Message;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.sink.Result;
import dev.downstage.core.sink.Sink;
import dev.downstage.core.type.Type;
import java.util.List;
import java.util.Optional;

/**
 * Lines for the run's log. Only the first are read, so that a line for each row cannot flood it.
 */
public final class Logs {
  public static final int MOST_LINES = 100;

  private Logs() {}

  /** The first rows of a link, in its order. */
  public static Sink firstRows(Link link, long rows, String label, Origin origin) {
    Origin part = origin.part("log");
    Node first =
        TotalOrder.of(link, List.of(), part).sorted(part).then(part, new Operator.Limit(rows));
    return new Sink.Log(
        new Result(first, link.fields().stream().map(Field::column).toList()),
        label,
        link.fields().stream().map(Field::name).toList());
  }

  /** How many rows a link has, and how many distinct keys. An empty link says nothing. */
  public static Sink ofKeys(Link link, List<Column> keys, Origin origin) {
    Origin part = origin.part("log");
    Measure size =
        new Measure(
            new Column("size", Type.INT64, false), Measure.Statistic.COUNT, Optional.empty());
    Measure rows =
        new Measure(
            new Column("rows", Type.INT64, false),
            Measure.Statistic.SUM,
            Optional.of(size.column()));
    Measure groups =
        new Measure(
            new Column("keys", Type.INT64, false), Measure.Statistic.COUNT, Optional.empty());
    Node totals =
        link.node()
            .then(part, new Operator.Aggregate(keys.stream().distinct().toList(), List.of(size)))
            .then(part, new Operator.Aggregate(List.of(), List.of(rows, groups)));
    return new Sink.Log(
        new Result(totals, totals.columns()), "statistics", List.of("rows", "keys"));
  }

  public static Sink of(Message message, Link rows, Origin origin) {
    Origin part = origin.part("log");
    Column text = Column.holding("text", message.text());
    Node node =
        rows.node()
            .where(part, message.reached())
            .extend(part, List.of(new Operator.Assignment(text, message.text(), origin.span())));
    return firstRows(
        rows.on(node).showing(List.of(Field.of("", text))), MOST_LINES, message.label(), origin);
  }
}
