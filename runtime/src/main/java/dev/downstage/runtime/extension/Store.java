package dev.downstage.runtime.extension;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A source or a target of the user's own. Its class has a public constructor that takes the
 * connection's URL and a {@code java.util.Properties} of its {@code user} and {@code password}.
 *
 * <p>One is made to compile a flow, and another for each attempt at running it. It is used by one
 * thread at a time. Whatever it throws fails the run.
 *
 * <p>A value is null, or a Boolean, a Long, a BigDecimal, a Double, a String, a byte[], a
 * LocalDate, a LocalTime or a LocalDateTime, which is in UTC for a {@code timestamptz}.
 */
public interface Store extends AutoCloseable {
  List<String> tables() throws Exception;

  /**
   * In order, each column's name and its type as a flow spells it, such as {@code decimal(15,2)}.
   */
  List<Map.Entry<String, String>> columns(String table) throws Exception;

  /** Each row has a value for every column. The stream is closed afterwards. */
  default Stream<List<@Nullable Object>> read(String table) throws Exception {
    throw new UnsupportedOperationException("it cannot be read");
  }

  /** Removes all the table's rows, as of the commit. */
  default void empty(String table) throws Exception {
    throw new UnsupportedOperationException("it cannot be emptied");
  }

  /** Adds some rows, as of the commit. */
  default void write(String table, List<String> columns, List<List<@Nullable Object>> rows)
      throws Exception {
    throw new UnsupportedOperationException("it cannot be written");
  }

  /** Makes all the changes real, at one stroke. It is called once, and only if there are any. */
  default void commit() throws Exception {}

  /** Discards the changes that are not committed. */
  @Override
  default void close() {}
}
