package dev.downstage.core.compute;

import dev.downstage.core.diagnostic.Span;
import dev.downstage.core.scalar.Scalar;
import java.util.Optional;

/**
 * One way in which a row can fail.
 *
 * @param condition true on the rows that do, provided that they have not failed earlier
 * @param sample the value to show the user
 */
public record Failure(
    Scalar condition,
    ErrorCode code,
    String text,
    Span span,
    Optional<Scalar> sample,
    Gravity gravity) {
  public enum Gravity {
    /** The row is dropped and counted, unless the reject link takes it. */
    MINOR,
    /** The stage's policy decides. */
    USUAL,
    /** The run fails, whatever the policy. */
    FATAL
  }

  public Failure(
      Scalar condition, ErrorCode code, String text, Span span, Optional<Scalar> sample) {
    this(condition, code, text, span, sample, Gravity.USUAL);
  }

  public Failure when(Scalar other, Optional<Scalar> otherSample) {
    return new Failure(other, code, text, span, otherSample, gravity);
  }
}
