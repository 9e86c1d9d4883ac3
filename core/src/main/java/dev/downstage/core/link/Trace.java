package dev.downstage.core.link;

import dev.downstage.core.scalar.Column;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Hidden columns that tell which row of a queue each row comes of. They are NULL on a row that
 * comes of none.
 *
 * @param source the stage that reads the queue
 */
public record Trace(String source, List<Column> columns) {
  Trace mapped(UnaryOperator<Column> change) {
    return new Trace(source, columns.stream().map(change).toList());
  }
}
