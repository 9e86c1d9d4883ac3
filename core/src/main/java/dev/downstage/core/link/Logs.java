package dev.downstage.core.link;

import dev.downstage.core.algebra.Node;
import dev.downstage.core.algebra.Operator;
import dev.downstage.core.algebra.Origin;
import dev.downstage.core.compute.Message;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.sink.Result;
import dev.downstage.core.sink.Sink;
import java.util.List;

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
