package dev.downstage.core.scalar;

import java.util.concurrent.ThreadLocalRandom;

/** The one source of chance. */
public final class ChanceOperations {
  /** A double from 0 up to 1. Its constant operand only tells one call from another. */
  public static final Operation RANDOM =
      Operation.of(
          "Rand", in -> ThreadLocalRandom.current().nextDouble(), Operation.Trait.VOLATILE);

  private ChanceOperations() {}
}
