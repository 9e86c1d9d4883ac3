package dev.downstage.core.expression;

import dev.downstage.core.scalar.Scalar;
import java.util.Optional;

/** What the names in an expression stand for. */
public interface Scope {
  /** Throws a {@link Problem} for a name that stands for nothing. */
  Scalar resolve(Syntax.Name name);

  /** As {@link #resolve}, but lowers nothing. */
  default void check(Syntax.Name name) {
    resolve(name);
  }

  /** The language in which the operators compare text, if not by code point. */
  default Optional<String> locale() {
    return Optional.empty();
  }

  /** Whether this scope lowers the call itself, as an aggregator does with {@code Sum}. */
  default boolean claims(Syntax.Call call) {
    return false;
  }

  default Scalar lower(Syntax.Call call) {
    throw new IllegalStateException("not claimed: " + call.name().value());
  }
}
