package dev.downstage.core.stage.group;

import dev.downstage.core.algebra.Measure;
import dev.downstage.core.compute.Arithmetic;
import dev.downstage.core.compute.Computation;
import dev.downstage.core.compute.Conversions;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.stage.Collation;
import java.util.List;
import java.util.Optional;

/**
 * One value on each row, which is NULL where the row does not count.
 *
 * @param taken NULL on the rows that the column's condition leaves out
 */
record RowValues(
    GroupRows rows,
    Computation group,
    Column taken,
    Column values,
    Optional<Column> weighting,
    Collation collation)
    implements Observations {
  @Override
  public Scalar count() {
    return rows.measure(Measure.Statistic.COUNT, values).value();
  }

  @Override
  public Scalar missing() {
    return new Arithmetic(group)
        .subtract(rows.measure(Measure.Statistic.COUNT, taken).value(), count());
  }

  @Override
  public Scalar weights() {
    if (weighting.isEmpty()) {
      return count();
    }
    Scalar sum = rows.measure(Measure.Statistic.SUM, weight()).value();
    return Scalars.coalesce(sum, new Conversions(group).widen(Scalars.whole(0), sum.type()));
  }

  @Override
  public Scalar minimum() {
    return extreme(Measure.Statistic.MINIMUM);
  }

  @Override
  public Scalar maximum() {
    return extreme(Measure.Statistic.MAXIMUM);
  }

  private Scalar extreme(Measure.Statistic statistic) {
    Column key = compared();
    return key.equals(values)
        ? rows.measure(statistic, values).value()
        : first(List.of(key, values), statistic == Measure.Statistic.MAXIMUM);
  }

  Scalar distinct() {
    return rows.measure(Measure.Statistic.COUNT_DISTINCT, compared()).value();
  }

  private Column compared() {
    return collation.value(rows.work(), values);
  }

  /**
   * The first value in this order, or the last.
   *
   * @param order empty for the input's own
   */
  Scalar first(List<Column> order, boolean backwards) {
    Scalar place = rows.pass(0).place(values, order, backwards);
    Column picked = where(Scalars.test(LogicOperations.EQUAL, place, Scalars.whole(1)));
    return presentAsValues(rows.measure(Measure.Statistic.MINIMUM, picked).value());
  }

  /** Of n values, the middle ones have the places from n / 2 to n / 2 + 1. */
  Scalar median() {
    GroupRows.Pass pass = rows.pass(0);
    Arithmetic arithmetic = new Arithmetic(pass.row());
    Scalar place = pass.place(values, List.of(values), false);
    Scalar excess =
        arithmetic.subtract(
            arithmetic.add(place, place), pass.total(Measure.Statistic.COUNT, values));
    Column middle =
        where(Conversions.between(pass.row().share(excess), Scalars.whole(0), Scalars.whole(2)));
    return presentAsValues(
        new Arithmetic(group)
            .average(
                rows.wideSum(middle).value(),
                rows.measure(Measure.Statistic.COUNT, middle).value()));
  }

  private Column where(Scalar condition) {
    return rows.pass(0).row().column(values.name(), Scalars.only(condition, values.value()));
  }

  private Scalar presentAsValues(Scalar statistic) {
    return values.nullable() ? statistic : statistic.present();
  }

  @Override
  public Column amount() {
    Computation row = rows.work().row();
    return weighting
        .map(
            weight ->
                row.column(
                    values.name() + "_weighted",
                    new Arithmetic(row).multiply(weight.value(), values.value())))
        .orElse(values);
  }

  @Override
  public Column weight() {
    return rows.work()
        .row()
        .column(
            values.name() + "_weight",
            Scalars.only(
                Scalars.isNotNull(values.value()),
                weighting.<Scalar>map(Column::value).orElse(Scalars.whole(1))));
  }

  @Override
  public Column least() {
    return values;
  }

  @Override
  public Scalar offset(Computation row, Scalar origin) {
    return new Arithmetic(row).real(Observations.difference(row, values.value(), origin));
  }

  @Override
  public Optional<Scalar> spread() {
    return Optional.empty();
  }
}
