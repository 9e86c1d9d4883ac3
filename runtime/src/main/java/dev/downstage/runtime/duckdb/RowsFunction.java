package dev.downstage.runtime.duckdb;

import dev.downstage.core.type.Type;
import dev.downstage.runtime.rows.Batch;
import dev.downstage.runtime.rows.Rows;
import dev.downstage.sql.duckdb.Carriers;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionBuilder;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;

/** A table function through which DuckDB pulls rows from Java, as {@link Carriers}. */
record RowsFunction(Finder finder)
    implements DuckDBTableFunction<RowsFunction.Source, RowsFunction.Reading, Object> {
  /** Rows that are not opened until a statement really reads them. */
  record Source(List<Type> types, Callable<Rows> rows) {}

  record Reading(List<Type> types, Rows rows) {}

  @FunctionalInterface
  interface Finder {
    /** The rows that the arguments of a call stand for. */
    Source find(IntFunction<String> arguments);
  }

  /** Registers a function whose arguments are all text. */
  static void register(Connection connection, String name, int arguments, Finder finder)
      throws SQLException {
    try (DuckDBTableFunctionBuilder builder = DuckDBFunctions.tableFunction()) {
      builder
          .withName(name)
          .withParameters(
              Collections.nCopies(arguments, DuckDBColumnType.VARCHAR)
                  .toArray(DuckDBColumnType[]::new))
          .withFunction(new RowsFunction(finder))
          .register(connection);
    }
  }

  @Override
  public Source bind(DuckDBTableFunctionBindInfo info) throws SQLException {
    Source source = finder.find(index -> info.getParameter(index).getString());
    for (int index = 0; index < source.types().size(); index++) {
      try (DuckDBLogicalType type = Vectors.carrier(source.types().get(index))) {
        info.addResultColumn(Carriers.columnName(index), type);
      }
    }
    return source;
  }

  @Override
  public Reading init(DuckDBTableFunctionInitInfo info) throws Exception {
    info.setMaxThreads(1);
    Source source = info.getBindData();
    return new Reading(source.types(), source.rows().call());
  }

  @Override
  public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter output)
      throws SQLException {
    Reading reading = info.getInitData();
    Optional<Batch> next = reading.rows().next();
    if (next.isEmpty()) {
      return 0;
    }
    Batch batch = next.get();
    for (int index = 0; index < reading.types().size(); index++) {
      Chunks.write(batch, index, output.vector(index), reading.types().get(index));
    }
    return batch.size();
  }
}
