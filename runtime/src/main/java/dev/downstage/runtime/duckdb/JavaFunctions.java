package dev.downstage.runtime.duckdb;

import dev.downstage.core.scalar.Operands;
import dev.downstage.core.scalar.Operation;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.sql.tree.JavaFunction;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBScalarFunctionBuilder;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** Registers the Java bodies of operations as vectorized DuckDB functions. */
final class JavaFunctions {
  private JavaFunctions() {}

  static void register(JavaFunction function, Connection connection) throws SQLException {
    Scalar.Call call = function.call();
    try (DuckDBScalarFunctionBuilder builder = DuckDBFunctions.scalarFunction();
        DuckDBLogicalType result = Vectors.carrier(call.type())) {
      for (Scalar operand : call.operands()) {
        try (DuckDBLogicalType type = Vectors.carrier(operand.type())) {
          builder.withParameter(type);
        }
      }
      if (call.operation().has(Operation.Trait.VOLATILE)) {
        builder.withVolatile();
      }
      builder
          .withName(function.name())
          .withReturnType(result)
          .withVectorizedFunction((input, output) -> apply(call, input, output))
          .register(connection);
    }
  }

  private static void apply(
      Scalar.Call call, DuckDBDataChunkReader input, DuckDBWritableVector output) {
    List<DuckDBReadableVector> vectors =
        IntStream.range(0, call.operands().size()).mapToObj(input::vector).toList();
    Vectors.write(
        output,
        (int) input.rowCount(),
        row -> {
          List<@Nullable Object> values = new ArrayList<>(vectors.size());
          for (int index = 0; index < vectors.size(); index++) {
            values.add(Vectors.read(vectors.get(index), row, call.operandType(index)));
          }
          return new Operands(call, values).result();
        },
        call.type());
  }
}
