package dev.downstage.core.sink;

import dev.downstage.core.catalog.Shape;
import dev.downstage.core.catalog.Table;
import dev.downstage.core.catalog.TableName;
import java.util.Optional;

/**
 * A table that is written.
 *
 * @param connection the one in whose transaction it is written
 * @param shape the one that it has once it is prepared
 * @param existing the table as it is before the run
 * @param kept the same, if the rows that it has then stay in it
 */
public record Destination(
    String connection,
    TableName table,
    Shape shape,
    Sink.Preparation preparation,
    Optional<Table> existing,
    Optional<Table> kept) {
  public static Destination asItIs(String connection, Table table) {
    return new Destination(
        connection,
        table.name(),
        table.shape(),
        Sink.Preparation.KEEP,
        Optional.of(table),
        Optional.of(table));
  }

  /** The same table, for a write that follows this one. */
  public Destination again() {
    return new Destination(
        connection,
        table,
        shape,
        Sink.Preparation.KEEP,
        existing.filter(unused -> preparation != Sink.Preparation.RECREATE),
        kept);
  }
}
