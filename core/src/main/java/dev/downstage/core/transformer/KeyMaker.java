package dev.downstage.core.transformer;

import dev.downstage.core.compute.Computation;
import dev.downstage.core.scalar.Scalar;

/** Makes surrogate keys. */
@FunctionalInterface
public interface KeyMaker {
  /** The key of the row that is at this place, from 1, among those that ask for one. */
  Scalar at(Computation row, Scalar place);
}
