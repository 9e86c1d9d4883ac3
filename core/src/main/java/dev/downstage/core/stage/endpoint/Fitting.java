package dev.downstage.core.stage.endpoint;

import dev.downstage.core.algebra.Node;
import dev.downstage.core.algebra.Operator;
import dev.downstage.core.algebra.Origin;
import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.compute.ErrorCode;
import dev.downstage.core.compute.Mismatch;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Span;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.expression.Binder;
import dev.downstage.core.link.Field;
import dev.downstage.core.link.Link;
import dev.downstage.core.link.Lowering;
import dev.downstage.core.link.Rejects;
import dev.downstage.core.link.RowWork;
import dev.downstage.core.scalar.CastOperations;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.sink.Result;
import dev.downstage.core.type.Declaration;
import dev.downstage.core.type.Limit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A target's rows, converted to the columns that will store them.
 *
 * @param values for each of {@code columns}, what is written to it
 */
record Fitting(Link rows, List<StoredColumn> columns, List<Column> values) {
  /** Columns match by name. {@code place} names the table or the file in messages. */
  static Fitting of(
      Lowering stage,
      Text input,
      List<StoredColumn> stored,
      String place,
      Span span,
      boolean truncates,
      Set<Limit> limits) {
    RowWork work = stage.workOn(input);
    Map<StoredColumn, Field> fed = new HashMap<>();
    for (Field field : work.input().fields()) {
      stage
          .diagnostics()
          .check(
              () ->
                  columnFor(field, stored, place, span)
                      .ifPresent(
                          column -> {
                            if (fed.put(column, field) != null) {
                              throw new Problem(
                                  span,
                                  "two columns would be written to " + Names.cite(column.name()),
                                  "drop one with a copy stage");
                            }
                          }));
    }
    List<StoredColumn> columns = new ArrayList<>();
    List<Column> values = new ArrayList<>();
    for (StoredColumn column : stored) {
      Field field = fed.get(column);
      if (field != null) {
        columns.add(column);
        values.add(
            work.field(
                    new Text(column.name(), span),
                    () ->
                        within(
                            limits,
                            convert(work, field, column, place, truncates),
                            work,
                            stage,
                            place))
                .column());
      } else if (isRequired(column)) {
        stage
            .diagnostics()
            .report(
                span,
                place + " needs a value for column " + Names.cite(column.name()),
                "it is NOT NULL and has no default");
      }
    }
    if (work.input().fields().isEmpty()) {
      throw new Problem(input.span(), input.cited() + " has no columns to write");
    }
    return new Fitting(work.finish(), columns, values);
  }

  /**
   * Fails the rows whose value the database cannot store. If they would only fail the run, the load
   * finds them without a pass of its own.
   */
  private static Scalar within(
      Set<Limit> limits, Scalar value, RowWork work, Lowering stage, String place) {
    Optional<Limit> limit = limits.stream().filter(each -> each.concerns(value.type())).findFirst();
    if (limit.isEmpty() || stage.rejects().policy() == Rejects.Policy.FAIL) {
      return value;
    }
    Scalar shared = work.row().share(value);
    work.row()
        .fail(
            Scalars.test(CastOperations.EXCLUDED, shared, Scalars.text(limit.get().name())),
            ErrorCode.OUT_OF_RANGE,
            place + " cannot hold " + limit.get().excluded(),
            Optional.empty());
    return shared;
  }

  static boolean isRequired(StoredColumn column) {
    return !column.nullable()
        && !column.has(StoredColumn.Trait.DEFAULTED)
        && !column.has(StoredColumn.Trait.GENERATED);
  }

  private static Optional<StoredColumn> columnFor(
      Field field, List<StoredColumn> stored, String place, Span span) {
    Optional<StoredColumn> column =
        Names.find(new Text(field.name(), span), stored, StoredColumn::name);
    if (column.isEmpty() && field.role() == Field.Role.DATA) {
      String hint =
          Names.nearest(field.name(), stored.stream().map(StoredColumn::name).toList())
              .map(nearest -> "did you mean " + Names.cite(nearest) + "?")
              .orElse("drop it with a copy stage, or add it there");
      throw new Problem(span, place + " has no column " + Names.cite(field.name()), hint);
    }
    if (column.isPresent() && column.get().has(StoredColumn.Trait.GENERATED)) {
      throw new Problem(
          span,
          place + " generates column " + Names.cite(field.name()) + " itself",
          "drop it with a copy stage");
    }
    return column;
  }

  private static Scalar convert(
      RowWork work, Field field, StoredColumn column, String place, boolean truncates) {
    try {
      return work.conversions()
          .assign(
              truncates
                  ? Binder.truncated(work.row(), field.value(), column.type())
                  : field.value(),
              new Declaration(column.type(), column.nullable()));
    } catch (Mismatch mismatch) {
      throw new Mismatch(
          "column "
              + Names.cite(column.name())
              + " is "
              + column.type()
              + " in "
              + place
              + ", but "
              + field.column().type()
              + " in the flow",
          "convert it in a transformer");
    }
  }

  /** The rows in a node of the target's own, with just the values. */
  Result result(Node from, Origin origin) {
    List<Operator.Assignment> named =
        IntStream.range(0, columns.size())
            .mapToObj(
                index ->
                    new Operator.Assignment(
                        Column.holding(columns.get(index).name(), values.get(index).value()),
                        values.get(index).value(),
                        origin.span()))
            .toList();
    return new Result(
        from.extend(origin, named), named.stream().map(Operator.Assignment::column).toList());
  }
}
