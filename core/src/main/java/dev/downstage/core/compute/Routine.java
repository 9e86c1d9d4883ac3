package dev.downstage.core.compute;

import dev.downstage.core.scalar.Evaluator;
import dev.downstage.core.scalar.Operation;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.type.Type;
import java.util.List;

/** A user's Java method. It gets NULL arguments as they are, and runs only in the engine. */
public record Routine(String name, List<Type> parameters, Type result, Operation operation) {
  /** Calls one that takes no argument. */
  public void call() {
    Evaluator.evaluate(Scalars.call(operation, result), column -> null);
  }
}
