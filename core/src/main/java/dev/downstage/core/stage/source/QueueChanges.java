package dev.downstage.core.stage.source;

import dev.downstage.core.algebra.Measure;
import dev.downstage.core.algebra.Operator;
import dev.downstage.core.algebra.Origin;
import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.compute.ErrorCode;
import dev.downstage.core.compute.Failure;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Span;
import dev.downstage.core.expression.Binder;
import dev.downstage.core.link.Field;
import dev.downstage.core.link.Ledger;
import dev.downstage.core.link.Link;
import dev.downstage.core.link.Lowering;
import dev.downstage.core.link.Rejects;
import dev.downstage.core.link.Trace;
import dev.downstage.core.link.Worksheet;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.sink.Change;
import dev.downstage.core.sink.Destination;
import dev.downstage.core.sink.Sink;
import dev.downstage.core.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Works out what a run does to a queue. A row that was rejected anywhere gets its reason, one that
 * was integrated is deleted, and any other stays with no reason.
 *
 * @param identity the columns that tell its rows apart
 */
record QueueChanges(
    Lowering stage,
    Destination destination,
    List<StoredColumn> identity,
    StoredColumn error,
    Optional<StoredColumn> code,
    Span span) {
  private static final List<String> FACTS =
      List.of("error_code", "error_text", "taken", "counted", "rejected");
  private static final Scalar NO_TEXT = Scalars.nullOf(Type.STRING);
  private static final Scalar NO_STEP = Scalars.nullOf(Type.INT32);

  void write(Link read) {
    Bookkeeping.requireOneOutcome(stage, destination.connection(), "the queue", span);
    if (stage.flow().writes().stream()
        .anyMatch(
            write ->
                write instanceof Sink.TableWrite other
                    && other.connection().equals(destination.connection())
                    && other.table().equals(destination.table()))) {
      throw new Problem(
          span,
          "another stage writes " + destination.table() + " too",
          "a queue has one reader, and no target");
    }
    Origin origin = stage.originOf("fates").at(destination.connection());
    Link events = events(read, origin);
    List<Column> columns = events.fields().stream().map(Field::column).toList();
    List<Column> keys = columns.subList(0, identity.size());
    List<Measure> measures = new ArrayList<>();
    columns
        .subList(keys.size(), columns.size())
        .forEach(column -> measures.add(measure(column, Measure.Statistic.MINIMUM)));
    columns
        .subList(columns.size() - 2, columns.size())
        .forEach(column -> measures.add(measure(column, Measure.Statistic.MAXIMUM)));
    Worksheet sheet =
        new Worksheet(
            stage,
            Link.unordered(
                events.node().then(origin, new Operator.Aggregate(keys, measures)), List.of()),
            origin);
    sheet.keep(Scalars.isNotNull(keys.get(0).value()));
    List<Scalar> facts =
        measures.stream().<Scalar>map(measure -> measure.column().value()).toList();
    forbidHalves(sheet, facts.subList(3, facts.size()));

    Column goes =
        sheet.let(
            "is_integrated",
            Scalars.and(Scalars.isNotNull(facts.get(2)), Scalars.isNull(facts.get(1))));
    Column stays = sheet.let("stays", Scalars.not(goes.value()));
    List<Change.Pair> reasons = new ArrayList<>(List.of(fitted(sheet, error, facts.get(1))));
    code.ifPresent(column -> reasons.add(fitted(sheet, column, facts.get(0))));
    Change.Match match =
        new Change.Match(
            IntStream.range(0, keys.size())
                .mapToObj(index -> new Change.Pair(identity.get(index), keys.get(index)))
                .toList(),
            false,
            Map.of());
    stage.add(
        Sink.TableWrite.of(
            sheet.rows().node(),
            origin,
            destination,
            List.of(
                new Change.Delete(match, Optional.of(goes)),
                new Change.Update(match, reasons, Optional.of(stays))),
            Sink.Purpose.QUEUE,
            Optional.empty()));
  }

  private static Measure measure(Column column, Measure.Statistic statistic) {
    return new Measure(
        new Column(column.name(), column.type(), true), statistic, Optional.of(column));
  }

  private static Change.Pair fitted(Worksheet sheet, StoredColumn column, Scalar text) {
    return new Change.Pair(
        column, sheet.compute(column.name(), row -> Binder.truncated(row, text, column.type())));
  }

  /**
   * A row for each thing that has happened to a row, and for each that has an old reason to lose.
   */
  private Link events(Link read, Origin origin) {
    Worksheet explained = new Worksheet(stage, read, origin);
    explained.keep(Scalars.isNotNull(read.column(error.name()).value()));
    List<Worksheet> sheets = new ArrayList<>(List.of(explained));
    List<List<Scalar>> values =
        new ArrayList<>(
            List.of(row(read.traces().get(0), NO_TEXT, NO_TEXT, NO_STEP, NO_STEP, NO_STEP)));
    for (Ledger.Entry entry : stage.flow().ledger().of(origin.stage())) {
      Scalar step = Scalars.whole(entry.step());
      List<Field> fields = entry.rows().fields();
      boolean rejected = entry.fate() == Ledger.Fate.REJECTED;
      sheets.add(explained.beside(rejected ? Rejects.errors(entry.rows(), origin) : entry.rows()));
      values.add(
          rejected
              ? row(
                  entry.trace(),
                  fields.get(fields.size() - 2).value(),
                  fields.get(fields.size() - 1).value(),
                  NO_STEP,
                  NO_STEP,
                  step)
              : row(
                  entry.trace(),
                  NO_TEXT,
                  NO_TEXT,
                  step,
                  entry.fate() == Ledger.Fate.COUNTED ? step : NO_STEP,
                  NO_STEP));
    }
    return Worksheet.union(
        sheets,
        Stream.concat(identity.stream().map(StoredColumn::name), FACTS.stream()).toList(),
        values);
  }

  private static List<Scalar> row(Trace trace, Scalar... facts) {
    return Stream.concat(trace.columns().stream().map(Column::value), Stream.of(facts)).toList();
  }

  /**
   * @param steps the first at which the row was counted and the first at which it was rejected, and
   *     then the last of each
   */
  private void forbidHalves(Worksheet sheet, List<Scalar> steps) {
    Scalar both =
        Scalars.or(
            Scalars.test(LogicOperations.NOT_EQUAL, steps.get(0), steps.get(3)),
            Scalars.test(LogicOperations.NOT_EQUAL, steps.get(2), steps.get(1)));
    stage
        .rejects()
        .forbid(
            sheet.rows().node(),
            List.of(
                new Failure(
                    both,
                    ErrorCode.REJECTED,
                    "a row of the queue is rejected on one path and written on another, so it would"
                        + " be written again once repaired; check the rows before the paths part,"
                        + " or write them by key",
                    span,
                    Optional.empty())));
  }
}
