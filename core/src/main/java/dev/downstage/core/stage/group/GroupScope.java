package dev.downstage.core.stage.group;

import dev.downstage.core.compute.Comparisons;
import dev.downstage.core.compute.Computation;
import dev.downstage.core.compute.Conversions;
import dev.downstage.core.compute.ErrorCode;
import dev.downstage.core.compute.Mismatch;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.expression.Aggregates;
import dev.downstage.core.expression.Binder;
import dev.downstage.core.expression.Scope;
import dev.downstage.core.expression.Syntax;
import dev.downstage.core.link.Field;
import dev.downstage.core.link.Lowering;
import dev.downstage.core.link.RowWork;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.stage.Collation;
import dev.downstage.core.stage.Derivation;
import dev.downstage.core.type.Type;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The names in an aggregator's columns: keys, parameters, and statistics of the input's rows. */
final class GroupScope implements Scope {
  private final Lowering stage;
  private final GroupRows members;
  private final RowWork rows;
  private final List<Field> keys;
  private final Collation collation;
  private final Computation row;
  private @Nullable GroupColumn current;

  GroupScope(Lowering stage, GroupRows members, List<Field> keys, Collation collation) {
    this.stage = stage;
    this.members = members;
    this.rows = members.work();
    this.keys = keys;
    this.collation = collation;
    this.row = new Computation(rows.row().facts(), stage.origin().span());
  }

  /** The work on each group. */
  Computation row() {
    return row;
  }

  private GroupColumn current() {
    return Objects.requireNonNull(current);
  }

  /** One field, or those of a summary. */
  List<Field> fields(GroupColumn column) {
    current = column;
    String name = column.name().value();
    Derivation derivation = column.derivation();
    if (derivation.value() instanceof Syntax.Call call
        && Aggregates.of(call).equals(Optional.of(Aggregates.SUMMARY))
        && derivation.type().isEmpty()) {
      Optional<Observations> observed =
          rows.attempt(subject(), () -> observe(Aggregates.SUMMARY, call.children().get(0)));
      return Arrays.stream(Summaries.Part.values())
          .map(
              part ->
                  field(
                      part.of(name),
                      () ->
                          statistic(
                              part.statistic, observed.orElseThrow(Problem::alreadyReported))))
          .toList();
    }
    return List.of(field(name, () -> derivation.lower(new Binder(row, this, stage.diagnostics()))));
  }

  private Field field(String name, Supplier<Scalar> value) {
    return stage
        .diagnostics()
        .attempt(() -> row.about(subject(), () -> Field.of(name, row.column(name, value.get()))))
        .orElseGet(() -> Field.broken(name));
  }

  private Computation.Subject subject() {
    return Computation.Subject.column(current().name().value(), current().name().span());
  }

  @Override
  public Optional<String> locale() {
    return rows.locale();
  }

  @Override
  public Scalar resolve(Syntax.Name name) {
    Scalar value = rows.resolve(name);
    if (value instanceof Scalar.Constant) {
      return value;
    }
    // The name is matched among all the input's columns, or "A" could be taken for the key "a".
    String column = rows.input().field(name.name()).name();
    return keys.stream()
        .filter(key -> key.name().equals(column))
        .findFirst()
        .orElseThrow(
            () ->
                new Problem(
                    name.span(),
                    name.name().cited() + " has many values in a group",
                    "add it to group_by, or summarize it, as in Max(" + name.name().value() + ")"))
        .value();
  }

  @Override
  public boolean claims(Syntax.Call call) {
    return Aggregates.of(call).isPresent();
  }

  @Override
  public Scalar lower(Syntax.Call call) {
    Aggregates aggregate = Aggregates.of(call).orElseThrow();
    if (call.children().isEmpty()) {
      return rows.row().about(subject(), () -> countRows(call));
    }
    return statistic(
        aggregate, rows.row().about(subject(), () -> observe(aggregate, call.children().get(0))));
  }

  private Scalar statistic(Aggregates aggregate, Observations observed) {
    return new Statistics(members, row, observed, current().variance()).value(aggregate);
  }

  /** Each row counts for its weight, and has no value that could be missing. */
  private Scalar countRows(Syntax.Call call) {
    if (current().recalculate()) {
      throw new Problem(
          call.span(), "there is no summary to recalculate here", "name one, as in Count(price)");
    }
    return taking(taken -> values(taken, Scalars.whole(1))).weights();
  }

  private Observations observe(Aggregates aggregate, Syntax argument) {
    return taking(
        taken ->
            rows.row()
                .at(
                    argument.span(),
                    () ->
                        current().recalculate()
                            ? summaries(taken, argument)
                            : values(taken, prepared(aggregate, given(argument)))));
  }

  /** Only the rows that meet the column's condition can fail in the work, which is given it. */
  private Observations taking(Function<Scalar, Observations> work) {
    Computation each = rows.row();
    Scalar taken =
        current()
            .where()
            .map(where -> each.share(rows.binder().condition(where)))
            .orElse(Scalars.TRUE);
    return each.under(each.where(each.guard(), taken), () -> work.apply(taken));
  }

  /** The argument, or NULL where it is the value that stands for a missing one. */
  private Scalar given(Syntax argument) {
    Scalar value = rows.binder().value(argument);
    if (current().missing().isEmpty()) {
      return value;
    }
    Syntax missing = current().missing().get();
    Scalar shared = rows.row().share(value);
    Scalar isMissing =
        rows.row()
            .at(
                missing.span(),
                () ->
                    new Comparisons(rows.row())
                        .compare(LogicOperations.EQUAL, shared, rows.binder().value(missing)));
    return Scalars.only(Scalars.isNotTrue(isMissing), shared);
  }

  private Scalar prepared(Aggregates aggregate, Scalar value) {
    return switch (aggregate) {
      case COUNT, COUNT_MISSING, SUM_OF_WEIGHTS -> value;
      case MIN, MAX, FIRST, LAST, COUNT_DISTINCT -> rows.conversions().settle(value);
      case RANGE -> value.type().is(Type.Kind.DATE) ? value : rows.conversions().number(value);
      case SUM,
          AVG,
          MEDIAN,
          SUM_OF_SQUARES,
          CORRECTED_SUM_OF_SQUARES,
          VARIANCE,
          STANDARD_DEVIATION,
          STANDARD_ERROR,
          COEFFICIENT_OF_VARIATION,
          SUMMARY ->
          rows.conversions().number(value);
    };
  }

  /** A value whose weight is NULL is missing. */
  private Observations values(Scalar taken, Scalar value) {
    Optional<Column> weight = current().weight().map(this::weight);
    Scalar counts =
        Scalars.and(
            taken, weight.map(each -> Scalars.isNotNull(each.value())).orElse(Scalars.TRUE));
    return new RowValues(
        members,
        row,
        column("row", Scalars.only(taken, Scalars.whole(1))),
        column("value", Scalars.only(counts, value)),
        weight,
        collation);
  }

  private Column weight(Syntax syntax) {
    Computation each = rows.row();
    return each.at(
        syntax.span(),
        () -> {
          Scalar weight = each.share(rows.conversions().number(rows.binder().value(syntax)));
          return column(
              "weight",
              each.require(
                  Scalars.test(LogicOperations.AT_LEAST, weight, Conversions.zero(weight)),
                  () -> weight,
                  weight.type(),
                  ErrorCode.INVALID_VALUE,
                  "the weight is negative",
                  weight));
        });
  }

  private Observations summaries(Scalar taken, Syntax argument) {
    if (!(argument instanceof Syntax.Name name)) {
      throw new Mismatch("expected the name of a summary", "recalculate takes no expression");
    }
    Map<Summaries.Part, Column> parts = new EnumMap<>(Summaries.Part.class);
    for (Summaries.Part part : Summaries.Part.values()) {
      Text column = new Text(part.of(name.name().value()), name.span());
      Field field =
          Names.find(column, rows.input().fields(), Field::name)
              .orElseThrow(
                  () ->
                      new Mismatch(
                          "no summary " + name.name().cited() + ": no column " + column.cited(),
                          "make one with Summary in an earlier aggregator"));
      parts.put(
          part,
          column(Names.of(part), Scalars.only(taken, rows.conversions().number(field.value()))));
    }
    return new Summaries(members, row, parts);
  }

  private Column column(String role, Scalar value) {
    return rows.row().column(current().name().value() + "_" + role, value);
  }
}
