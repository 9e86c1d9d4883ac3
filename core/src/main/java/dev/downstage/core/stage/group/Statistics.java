package dev.downstage.core.stage.group;

import dev.downstage.core.algebra.Measure;
import dev.downstage.core.compute.Arithmetic;
import dev.downstage.core.compute.Computation;
import dev.downstage.core.compute.Conversions;
import dev.downstage.core.compute.ErrorCode;
import dev.downstage.core.compute.Mismatch;
import dev.downstage.core.expression.Aggregates;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.NumberOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.type.Type;
import java.util.List;
import java.util.function.Supplier;

/**
 * The formula of each statistic.
 *
 * @param group the work on each group
 */
record Statistics(GroupRows rows, Computation group, Observations of, GroupColumn.Variance kind) {
  Scalar value(Aggregates statistic) {
    Arithmetic arithmetic = new Arithmetic(group);
    return switch (statistic) {
      case COUNT -> of.count();
      case COUNT_MISSING -> of.missing();
      case SUM_OF_WEIGHTS -> of.weights();
      case MIN -> of.minimum();
      case MAX -> of.maximum();
      case RANGE -> arithmetic.subtract(of.maximum(), of.minimum());
      case SUM -> rows.measure(Measure.Statistic.SUM, of.amount()).value();
      case AVG -> average();
      case SUM_OF_SQUARES -> squares(rows.pass(0).row(), mean());
      case CORRECTED_SUM_OF_SQUARES -> correctedSquares();
      case VARIANCE -> variance();
      case STANDARD_DEVIATION -> root(variance());
      case STANDARD_ERROR -> root(arithmetic.average(variance(), of.count()));
      case COEFFICIENT_OF_VARIATION ->
          arithmetic.average(
              arithmetic.multiply(Scalars.real(100), root(variance())),
              arithmetic.average(arithmetic.real(sum()), of.weights()));
      case COUNT_DISTINCT -> values().distinct();
      case FIRST -> values().first(List.of(), false);
      case LAST -> values().first(List.of(), true);
      case MEDIAN -> median();
      case SUMMARY ->
          throw new Mismatch(
              "Summary makes several columns",
              "make it the whole value of a column, and give it no type");
    };
  }

  private RowValues values() {
    if (of instanceof RowValues values) {
      return values;
    }
    throw new Mismatch("this cannot be recalculated from a summary", "it needs every value");
  }

  private Scalar median() {
    if (values().weighting().isPresent()) {
      throw new Mismatch("Median takes no weight", "");
    }
    return values().median();
  }

  private Scalar sum() {
    return rows.wideSum(of.amount()).value();
  }

  private Scalar average() {
    Scalar average = new Arithmetic(group).average(sum(), of.weights());
    boolean certain =
        of instanceof RowValues values
            && values.weighting().isEmpty()
            && !values.values().nullable();
    return certain ? average.present() : average;
  }

  /** On each row, the mean of its own values. */
  private Scalar mean() {
    return of.offset(rows.pass(0).row(), Conversions.zero(of.least().value()));
  }

  private Scalar variance() {
    Arithmetic arithmetic = new Arithmetic(group);
    return arithmetic.average(
        correctedSquares(),
        kind == GroupColumn.Variance.POPULATION
            ? of.count()
            : arithmetic.subtract(of.count(), Scalars.whole(1)));
  }

  /** Only a summary that no aggregator wrote could make the variance negative. */
  private Scalar root(Scalar variance) {
    Scalar shared = group.share(variance);
    Supplier<Scalar> root = () -> group.apply(NumberOperations.SQUARE_ROOT, Type.DOUBLE, shared);
    return of instanceof RowValues
        ? root.get()
        : group.require(
            Scalars.test(LogicOperations.AT_LEAST, shared, Scalars.real(0)),
            root,
            Type.DOUBLE,
            ErrorCode.INVALID_VALUE,
            "the summaries give a negative variance",
            shared);
  }

  /**
   * The group's least value is subtracted exactly, before any digit is lost to a double: a double
   * cannot tell 1e18 + 1 from 1e18 + 2. The mean is then subtracted before anything is squared.
   */
  private Scalar correctedSquares() {
    GroupRows.Pass first = rows.pass(0);
    Computation row = first.row();
    Arithmetic arithmetic = new Arithmetic(row);
    String name = of.least().name();
    Scalar offset =
        row.named(
            name + "_offset", of.offset(row, first.total(Measure.Statistic.MINIMUM, of.least())));
    Column weighted = row.column(name + "_offset", weighted(row, offset));
    Column weight = row.column(name + "_weight", arithmetic.real(of.weight().value()));

    GroupRows.Pass second = rows.pass(1);
    Arithmetic later = new Arithmetic(second.row());
    Scalar mean =
        later.average(
            second.total(Measure.Statistic.SUM, weighted),
            second.total(Measure.Statistic.SUM, weight));
    return squares(second.row(), later.subtract(offset, mean));
  }

  /** The total, over the group, of each row's weighted square and of the spread within it. */
  private Scalar squares(Computation row, Scalar distance) {
    Arithmetic arithmetic = new Arithmetic(row);
    Scalar shared = row.share(distance);
    Scalar square = weighted(row, arithmetic.multiply(shared, shared));
    Scalar term = of.spread().map(spread -> arithmetic.add(square, spread)).orElse(square);
    return rows.measure(Measure.Statistic.SUM, row.column(of.least().name() + "_square", term))
        .value();
  }

  private Scalar weighted(Computation row, Scalar value) {
    return of instanceof RowValues values && values.weighting().isEmpty()
        ? value
        : new Arithmetic(row).multiply(of.weight().value(), value);
  }
}
