package dev.downstage.core.scalar;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Evaluates an expression on one row, in Java. */
public final class Evaluator {
  private Evaluator() {}

  @FunctionalInterface
  public interface Row {
    @Nullable Object valueOf(Column column);
  }

  public static @Nullable Object evaluate(Scalar scalar, Row row) {
    if (scalar instanceof Scalar.Constant constant) {
      return constant.value();
    }
    if (scalar instanceof Scalar.Reference reference) {
      return row.valueOf(reference.column());
    }
    if (scalar instanceof Scalar.Case choice) {
      for (Scalar.When when : choice.branches()) {
        if (Objects.equals(evaluate(when.condition(), row), true)) {
          return evaluate(when.value(), row);
        }
      }
      return evaluate(choice.otherwise(), row);
    }
    Scalar.Call call = (Scalar.Call) scalar;
    List<@Nullable Object> values = new ArrayList<>();
    for (Scalar operand : call.operands()) {
      values.add(evaluate(operand, row));
    }
    return new Operands(call, values).result();
  }
}
