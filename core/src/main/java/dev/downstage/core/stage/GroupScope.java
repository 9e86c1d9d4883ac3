package dev.downstage.core.stage;

import dev.downstage.core.algebra.Measure;
import dev.downstage.core.compute.Arithmetic;
import dev.downstage.core.compute.Computation;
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
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The names in an aggregator's columns: keys, parameters, and statistics of the input's rows. */
final class GroupScope implements Scope {
  private final Lowering stage;
  private final RowWork rows;
  private final List<Field> keys;
  private final Computation row;
  private final List<Measure> measures = new ArrayList<>();
  private Text current;

  GroupScope(Lowering stage, RowWork rows, List<Field> keys) {
    this.stage = stage;
    this.rows = rows;
    this.keys = keys;
    this.row = new Computation(rows.row().now(), stage.origin().span());
    this.current = new Text("", stage.origin().span());
  }

  /** The work on each group. */
  Computation row() {
    return row;
  }

  List<Measure> measures() {
    return List.copyOf(measures);
  }

  Field field(Derivation column) {
    current = column.name();
    String name = current.value();
    Binder binder = new Binder(row, this, stage.diagnostics());
    return stage
        .diagnostics()
        .attempt(
            () ->
                row.about(subject(), () -> Field.of(name, row.column(name, column.lower(binder)))))
        .orElseGet(() -> Field.broken(name));
  }

  private Computation.Subject subject() {
    return Computation.Subject.column(current.value(), current.span());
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
    if (call.children().isEmpty()) {
      return count(Optional.empty());
    }
    Syntax argument = call.children().get(0);
    Aggregates aggregate = Aggregates.of(call).orElseThrow();
    Column values =
        rows.row()
            .about(
                subject(),
                () ->
                    rows.row()
                        .at(
                            argument.span(),
                            () -> column(aggregate, rows.binder().value(argument))));
    return switch (aggregate) {
      case COUNT -> count(Optional.of(values).filter(Column::nullable));
      case MIN -> measure(Measure.Statistic.MINIMUM, values, values.type());
      case MAX -> measure(Measure.Statistic.MAXIMUM, values, values.type());
      case SUM ->
          measure(
              Measure.Statistic.SUM,
              values,
              values.type() instanceof Type.Int ? Type.INT64 : widest(values.type()));
      case AVG -> average(values);
    };
  }

  private Column column(Aggregates aggregate, Scalar value) {
    Scalar prepared =
        switch (aggregate) {
          case COUNT -> value;
          case MIN, MAX -> rows.conversions().settle(value);
          case SUM, AVG -> rows.conversions().number(value);
        };
    return rows.row().column(current.value() + "_value", prepared);
  }

  private static Type widest(Type number) {
    return number instanceof Type.Exact exact
        ? new Type.Decimal(Type.MOST_DIGITS, exact.scale())
        : number;
  }

  private Scalar average(Column values) {
    Scalar sum = measure(Measure.Statistic.SUM, values, widest(values.type()));
    Scalar average =
        new Arithmetic(row).average(sum, count(Optional.of(values).filter(Column::nullable)));
    return values.nullable() ? average : average.present();
  }

  private Scalar count(Optional<Column> values) {
    return measure(Measure.Statistic.COUNT, values, Type.INT64, false);
  }

  private Scalar measure(Measure.Statistic statistic, Column values, Type type) {
    return measure(statistic, Optional.of(values), type, values.nullable());
  }

  private Scalar measure(
      Measure.Statistic statistic, Optional<Column> values, Type type, boolean nullable) {
    for (Measure known : measures) {
      if (known.statistic() == statistic
          && known.argument().equals(values)
          && known.column().type().equals(type)) {
        return known.column().value();
      }
    }
    Column column = new Column(current.value() + "_" + Names.of(statistic), type, nullable);
    measures.add(new Measure(column, statistic, values));
    return column.value();
  }
}
