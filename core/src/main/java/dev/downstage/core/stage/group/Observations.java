package dev.downstage.core.stage.group;

import dev.downstage.core.compute.Arithmetic;
import dev.downstage.core.compute.Computation;
import dev.downstage.core.compute.Conversions;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.type.Type;
import java.util.Optional;

/**
 * What a statistic is taken of: the values on a group's rows, or the summaries on them. Each method
 * gives a value of the whole group, unless it says otherwise.
 */
sealed interface Observations permits RowValues, Summaries {
  Scalar count();

  Scalar missing();

  Scalar weights();

  Scalar minimum();

  Scalar maximum();

  /** On each row, its weighted total. */
  Column amount();

  /** On each row, the weight of its values: NULL or 0 where it has none. */
  Column weight();

  /** On each row, the least of its values. */
  Column least();

  /** On each row, how far its mean is above the origin, as a double. */
  Scalar offset(Computation row, Scalar origin);

  /** On each row, the corrected sum of the squares of its own values, if it may have several. */
  Optional<Scalar> spread();

  /** An exact difference. Two int64 values can be further apart than an int64 holds. */
  static Scalar difference(Computation row, Scalar value, Scalar origin) {
    return new Arithmetic(row).subtract(wide(value), origin);
  }

  /** An int64 as a decimal, so that arithmetic on it has room. */
  static Scalar wide(Scalar number) {
    return number.type().equals(Type.INT64)
        ? Conversions.cast(number, new Type.Decimal(Type.INT64.precision(), 0))
        : number;
  }
}
