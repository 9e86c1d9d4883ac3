package dev.downstage.core.scalar;

import dev.downstage.core.type.Type;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A typed expression over one row. It raises no error on any row, short of overflowing the widest
 * type: where a conversion or a division fails, the value is NULL and a separate flag says so.
 */
public sealed interface Scalar {
  Type type();

  /** Whether the value can be NULL on a row that has not failed. */
  boolean nullable();

  /** The same value, known to be NULL only on rows that have failed or are left out. */
  Scalar present();

  List<Scalar> children();

  default boolean isAtom() {
    return this instanceof Reference || this instanceof Constant;
  }

  default boolean isVolatile() {
    return (this instanceof Call call && call.operation().has(Operation.Trait.VOLATILE))
        || children().stream().anyMatch(Scalar::isVolatile);
  }

  default void forEachColumn(Consumer<Column> action) {
    if (this instanceof Reference reference) {
      action.accept(reference.column());
    }
    for (Scalar child : children()) {
      child.forEachColumn(action);
    }
  }

  record Reference(Column column, boolean nullable) implements Scalar {
    @Override
    public Type type() {
      return column.type();
    }

    @Override
    public Scalar present() {
      return new Reference(column, false);
    }

    @Override
    public List<Scalar> children() {
      return List.of();
    }
  }

  record Constant(Type type, @Nullable Object value) implements Scalar {
    @Override
    public boolean nullable() {
      return value == null;
    }

    @Override
    public Scalar present() {
      return this;
    }

    @Override
    public List<Scalar> children() {
      return List.of();
    }
  }

  record Call(Operation operation, List<Scalar> operands, Type type, boolean nullable)
      implements Scalar {
    public Type operandType(int index) {
      return operands.get(index).type();
    }

    /** An operand that the operation requires to be a constant. */
    public Object constant(int index) {
      return Objects.requireNonNull(((Constant) operands.get(index)).value());
    }

    @Override
    public Scalar present() {
      return new Call(operation, operands, type, false);
    }

    @Override
    public List<Scalar> children() {
      return operands;
    }
  }

  record When(Scalar condition, Scalar value) {}

  /** The value of the first branch whose condition is true. No other value is evaluated. */
  record Case(List<When> branches, Scalar otherwise, boolean nullable) implements Scalar {
    @Override
    public Type type() {
      return otherwise.type();
    }

    @Override
    public Scalar present() {
      return new Case(branches, otherwise, false);
    }

    @Override
    public List<Scalar> children() {
      return Stream.concat(
              branches.stream().flatMap(when -> Stream.of(when.condition(), when.value())),
              Stream.of(otherwise))
          .toList();
    }
  }
}
