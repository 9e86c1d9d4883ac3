package dev.downstage.core.scalar;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A primitive with one Java body, which defines its meaning. Functions are built from these, and a
 * dialect either has exact SQL for one or refuses it.
 *
 * @param label what users are told has no SQL form
 */
public record Operation(String label, Body body, Set<Trait> traits) {
  public enum Trait {
    /** The body sees NULL operands. Without this, any NULL operand makes the result NULL. */
    SEES_NULLS,
    /** The result is never NULL. */
    NEVER_NULL,
    /** The result can be NULL although no operand is. */
    MAKES_NULLS,
    /**
     * Operands may be whole expressions, so SQL must mention each only once. All other operations
     * get columns and constants, which SQL may repeat without growing exponentially.
     */
    NESTS,
    /** The body throws {@link ArithmeticException} when the result is past the widest type. */
    OVERFLOWS,
    /**
     * Two calls may give two results, so it is never folded, and never evaluated twice for a row.
     */
    VOLATILE
  }

  /** A body cannot go on, which fails the run. The message is for the user. */
  public static final class Fault extends RuntimeException {
    public Fault(String message) {
      super(message);
    }
  }

  @FunctionalInterface
  public interface Body {
    @Nullable Object apply(Operands operands);
  }

  public static Operation of(String label, Body body, Trait... traits) {
    return new Operation(label, body, Set.of(traits));
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  @Override
  public String toString() {
    return label;
  }
}
