package dev.downstage.core.compute;

import dev.downstage.core.scalar.Scalar;

/**
 * A line for the run's log.
 *
 * @param reached true on the rows that write it
 */
public record Message(Scalar reached, String label, Scalar text) {}
