package dev.downstage.sql.writer;

import dev.downstage.core.scalar.Column;
import dev.downstage.core.scalar.Operation;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.type.Type;
import dev.downstage.core.type.Values;
import dev.downstage.sql.dialect.Dialect;
import dev.downstage.sql.tree.Sql;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Renders an expression, given the SQL of the columns that it reads. */
record ScalarWriter(Dialect dialect, Function<Column, Sql> columns) {
  Sql write(Scalar scalar) {
    if (scalar instanceof Scalar.Reference reference) {
      return columns.apply(reference.column());
    }
    if (scalar instanceof Scalar.Constant constant) {
      return dialect.literal(constant);
    }
    if (scalar instanceof Scalar.Call call) {
      Sql sql = dialect.call(call, call.operands().stream().map(this::inCompany).toList());
      return call.operation().has(Operation.Trait.VOLATILE) ? new Sql.Once(sql) : sql;
    }
    Scalar.Case choice = (Scalar.Case) scalar;
    List<Scalar> values =
        Stream.concat(
                choice.branches().stream().map(Scalar.When::value), Stream.of(choice.otherwise()))
            .toList();
    // A bare integer is 32 bits wide, which matters only where the CASE should be wider.
    boolean typed =
        values.stream().anyMatch(value -> !(value instanceof Scalar.Constant))
            || !(choice.type() instanceof Type.Decimal || choice.type().equals(Type.INT64));
    List<Sql> parts = new ArrayList<>();
    for (Scalar.When when : choice.branches()) {
      parts.add(write(when.condition()));
      parts.add(typed || parts.size() > 1 ? inCompany(when.value()) : write(when.value()));
    }
    if (!Scalars.isNullConstant(choice.otherwise())) {
      parts.add(inCompany(choice.otherwise()));
    }
    return new Sql.Case(parts);
  }

  /** Beside a value that fixes the type, a short number or a text needs no cast. */
  private Sql inCompany(Scalar scalar) {
    Object value = Scalars.valueOf(scalar).orElse(null);
    boolean isShort =
        value instanceof BigDecimal decimal
            && scalar.type() instanceof Type.Decimal
            && decimal.scale() > 0
            && Math.max(decimal.precision(), decimal.scale()) < 18;
    return isShort || (value instanceof Long whole && whole != Long.MIN_VALUE)
        ? Sql.token(Values.text(value, scalar.type()))
        : write(scalar);
  }
}
