package dev.downstage.core.sink;

import dev.downstage.core.algebra.Origin;
import dev.downstage.core.catalog.FileShape;
import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.catalog.Table;
import dev.downstage.core.catalog.TableName;
import dev.downstage.core.compute.Failure;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** An end of the graph. Every assertion holds before any target changes. */
public sealed interface Sink {
  Result result();

  default Origin origin() {
    return result().node().origin();
  }

  /**
   * Fails the run if it has rows. Each row is one way of failing: its place in {@code failures}
   * counting from 1, how many rows failed so, the first of them in a file (or NULL), and then a
   * sample for each failure that has one.
   *
   * @param divertible whether a reject link would take these rows
   */
  record Assertion(Result result, List<Failure> failures, boolean divertible) implements Sink {}

  enum Count {
    READ,
    WRITTEN,
    REJECTED,
    DROPPED,
    /** Those on a link. */
    PASSED;

    public static final List<Count> OF_STAGES = List.of(READ, WRITTEN, REJECTED, DROPPED);
  }

  /** One row that holds a count, or none for zero. The subject is a stage or a link. */
  record Tally(Result result, String subject, Count count) implements Sink {}

  /** What happens to a table before its rows are inserted. */
  enum Preparation {
    KEEP,
    CREATE,
    EMPTY,
    RECREATE,
    /** When compiling offline, nothing is known of the table. */
    CREATE_IF_MISSING,
    CREATE_IF_MISSING_AND_EMPTY;

    public boolean removesRows() {
      return this == EMPTY || this == RECREATE || this == CREATE_IF_MISSING_AND_EMPTY;
    }
  }

  sealed interface Write extends Sink {
    /** The stage whose rejected rows these all are, if they are. */
    Optional<String> rejectsOf();
  }

  /**
   * @param columns the table's columns that are written, one for each of the result's
   * @param existing the table as it is before the run
   */
  record TableWrite(
      Result result,
      String connection,
      TableName table,
      List<StoredColumn> columns,
      Preparation preparation,
      Optional<Table> existing,
      Optional<String> rejectsOf)
      implements Write {}

  /**
   * @param shape the names and types to write
   * @param appends whether the file exists, and its rows stay
   * @param version what the file must still be when it is published, unless it is simply replaced
   */
  record FileWrite(
      Result result,
      Path path,
      FileShape shape,
      boolean appends,
      Optional<String> version,
      Optional<String> rejectsOf)
      implements Write {}

  /**
   * Rows that are written to the run's log.
   *
   * @param names those of the columns; an empty one is not printed
   */
  record Log(Result result, String label, List<String> names) implements Sink {}

  record Preview(Result result, List<String> names) implements Sink {}
}
