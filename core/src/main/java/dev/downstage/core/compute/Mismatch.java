package dev.downstage.core.compute;

import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Span;
import java.util.function.Supplier;

/** The types or constants of an operation are wrong. Whoever knows the place reports it. */
public final class Mismatch extends RuntimeException {
  private final String hint;

  public Mismatch(String message, String hint) {
    super(message, null, false, false);
    this.hint = hint;
  }

  /** Runs the work, and pins what it finds wrong on this span. */
  public static <T> T at(Span span, Supplier<T> work) {
    try {
      return work.get();
    } catch (Mismatch mismatch) {
      throw new Problem(span, String.valueOf(mismatch.getMessage()), mismatch.hint);
    } catch (ArithmeticException overflow) {
      throw new Problem(span, String.valueOf(overflow.getMessage()));
    }
  }
}
