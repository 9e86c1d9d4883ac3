package dev.downstage.planner;

import dev.downstage.core.algebra.Origin;
import dev.downstage.core.algebra.Pass;
import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.catalog.TableName;
import dev.downstage.core.compute.Routine;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.sink.Sink;
import dev.downstage.core.type.Type;
import dev.downstage.sql.tree.SqlText;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * One thing that a run does. All the steps at one site share a transaction.
 *
 * @param purpose what it is for, in the user's terms
 * @param site where its SQL runs
 * @param counts the stages whose counts are the rows that it moves or writes
 */
public record Step(
    String purpose, Origin origin, Site site, SqlText sql, Action action, List<Counted> counts) {
  public record Counted(String stage, Sink.Count count) {}

  public sealed interface Action {}

  /** A statement that gives no rows. */
  public record Execute() implements Action {}

  /** A query whose rows, if there are any, fail the run. */
  public record Check(Sink.Assertion assertion) implements Action {}

  /** A call of one of the project's routines. It has no SQL. */
  public record Call(Routine routine) implements Action {}

  /** A query that gives a count. */
  public record Count(Sink.Tally tally) implements Action {}

  /** A row pass, with the columns that go into it and those that are wanted of it. */
  public record Passage(Pass pass, List<Column> inputs, List<Column> outputs) {}

  /** A query whose rows go to the run's log. */
  public record Log(Sink.Log log) implements Action {}

  /** A query whose rows the user asked to see. */
  public record Show(Sink.Preview preview) implements Action {}

  /**
   * A statement that writes a file aside, to take the target's place when all else is done.
   *
   * @param keptRows counts the old rows, if the statement writes those again too
   */
  public record WriteFile(Sink.FileWrite write, Path aside, Optional<SqlText> keptRows)
      implements Action {}

  /**
   * A query whose rows are carried to a table at another site.
   *
   * @param types those of the query's columns
   * @param streamed whether no table is filled: the next step reads the rows as they arrive
   * @param returns whether the rows end up at the site that they left, while they are being read
   */
  public record Transfer(
      Site to,
      TableName table,
      List<StoredColumn> columns,
      List<Type> types,
      boolean streamed,
      boolean returns,
      Optional<Passage> passage)
      implements Action {}
}
