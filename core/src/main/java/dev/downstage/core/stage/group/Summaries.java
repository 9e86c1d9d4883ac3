package dev.downstage.core.stage.group;

import dev.downstage.core.algebra.Lookups;
import dev.downstage.core.algebra.Measure;
import dev.downstage.core.compute.Arithmetic;
import dev.downstage.core.compute.Computation;
import dev.downstage.core.compute.Conversions;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.expression.Aggregates;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import java.util.Map;
import java.util.Optional;

/**
 * On each row, the columns that {@code Summary} made of a smaller group.
 *
 * @param parts NULL on the rows that do not count
 */
record Summaries(GroupRows rows, Computation group, Map<Summaries.Part, Column> parts)
    implements Observations {
  /** The columns of a summary. It has the sum and not the mean, which would have been rounded. */
  enum Part {
    COUNT(Aggregates.COUNT),
    MISSING(Aggregates.COUNT_MISSING),
    WEIGHTS(Aggregates.SUM_OF_WEIGHTS),
    SUM(Aggregates.SUM),
    MIN(Aggregates.MIN),
    MAX(Aggregates.MAX),
    CSS(Aggregates.CORRECTED_SUM_OF_SQUARES);

    final Aggregates statistic;

    Part(Aggregates statistic) {
      this.statistic = statistic;
    }

    String of(String summary) {
      return summary + "_" + Names.of(this);
    }
  }

  private Column part(Part part) {
    return Lookups.get(parts, part);
  }

  private Scalar total(Part part) {
    Scalar sum = rows.measure(Measure.Statistic.SUM, part(part)).value();
    return Scalars.coalesce(sum, new Conversions(group).widen(Scalars.whole(0), sum.type()));
  }

  @Override
  public Scalar count() {
    return total(Part.COUNT);
  }

  @Override
  public Scalar missing() {
    return total(Part.MISSING);
  }

  @Override
  public Scalar weights() {
    return total(Part.WEIGHTS);
  }

  @Override
  public Scalar minimum() {
    return rows.measure(Measure.Statistic.MINIMUM, least()).value();
  }

  @Override
  public Scalar maximum() {
    return rows.measure(Measure.Statistic.MAXIMUM, part(Part.MAX)).value();
  }

  @Override
  public Column amount() {
    return part(Part.SUM);
  }

  @Override
  public Column weight() {
    return part(Part.WEIGHTS);
  }

  @Override
  public Column least() {
    return part(Part.MIN);
  }

  @Override
  public Scalar offset(Computation row, Scalar origin) {
    Arithmetic arithmetic = new Arithmetic(row);
    Scalar excess =
        Observations.difference(
            row,
            amount().value(),
            arithmetic.multiply(Observations.wide(weight().value()), origin));
    return arithmetic.average(arithmetic.real(excess), weight().value());
  }

  @Override
  public Optional<Scalar> spread() {
    return Optional.of(part(Part.CSS).value());
  }
}
