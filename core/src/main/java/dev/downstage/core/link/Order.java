package dev.downstage.core.link;

import dev.downstage.core.algebra.SortKey;
import dev.downstage.core.scalar.Column;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The order of a link's rows. It costs nothing until something depends on it.
 *
 * @param keys may name columns that the link no longer shows
 * @param visible whether a file written from the link is in this order
 */
public record Order(List<SortKey> keys, boolean visible) {
  public static final Order NONE = new Order(List.of(), false);

  /** A stable sort: these keys, then the earlier order. */
  public Order sortedBy(List<SortKey> first) {
    return new Order(Stream.concat(first.stream(), keys.stream()).toList(), true);
  }

  /** This order, with its ties broken by the other. */
  public Order then(Order other) {
    return new Order(Stream.concat(keys.stream(), other.keys.stream()).toList(), visible);
  }

  Order mapped(UnaryOperator<Column> change) {
    return new Order(
        keys.stream().map(key -> key.on(change.apply(key.column()))).toList(), visible);
  }
}
