package dev.downstage.core.scalar;

import dev.downstage.core.type.Type;
import dev.downstage.core.type.Values;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The values that one call of an operation is applied to. */
public record Operands(Scalar.Call call, List<@Nullable Object> values) {
  /** Applies the operation's body. */
  public @Nullable Object result() {
    Operation operation = call.operation();
    return !operation.has(Operation.Trait.SEES_NULLS) && hasNull()
        ? null
        : operation.body().apply(this);
  }

  private boolean hasNull() {
    for (Object value : values) {
      if (value == null) {
        return true;
      }
    }
    return false;
  }

  public Type resultType() {
    return call.type();
  }

  public @Nullable Object nullable(int index) {
    return values.get(index);
  }

  public Object get(int index) {
    return Objects.requireNonNull(values.get(index));
  }

  public String text(int index) {
    return (String) get(index);
  }

  public long whole(int index) {
    return (Long) get(index);
  }

  /** A position or a count, which the caller has already limited to a sane range. */
  public int small(int index) {
    return Math.toIntExact(whole(index));
  }

  public BigDecimal decimal(int index) {
    return Values.decimal(get(index));
  }

  public double real(int index) {
    return (Double) get(index);
  }

  public LocalDate date(int index) {
    return (LocalDate) get(index);
  }

  public LocalTime time(int index) {
    return (LocalTime) get(index);
  }
}
