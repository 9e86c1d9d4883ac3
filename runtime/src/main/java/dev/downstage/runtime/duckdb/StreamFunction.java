package dev.downstage.runtime.duckdb;

import dev.downstage.core.algebra.Lookups;
import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.type.Type;
import dev.downstage.runtime.rows.Batch;
import dev.downstage.runtime.rows.Rows;
import dev.downstage.sql.duckdb.Carriers;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionBuilder;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;

/** The table function through which DuckDB pulls a stream of rows, by the stream's name. */
final class StreamFunction
    implements DuckDBTableFunction<StreamFunction.Offer, StreamFunction.Offer, Object> {
  record Offer(Rows rows, List<Type> types) {}

  /** Connections to one file share a database, and so share the function that came first. */
  private static final Map<String, Offer> OFFERS = new ConcurrentHashMap<>();

  static void register(Connection connection) throws SQLException {
    try (DuckDBTableFunctionBuilder builder = DuckDBFunctions.tableFunction()) {
      builder
          .withName(Carriers.STREAM_FUNCTION)
          .withParameter(String.class)
          .withFunction(new StreamFunction())
          .register(connection);
    }
  }

  /** Makes the rows readable, and gives the name to read them by. */
  static String offer(Rows rows, List<StoredColumn> columns) {
    String name = UUID.randomUUID().toString();
    OFFERS.put(name, new Offer(rows, columns.stream().map(StoredColumn::type).toList()));
    return name;
  }

  static void withdraw(String name) {
    OFFERS.remove(name);
  }

  @Override
  public Offer bind(DuckDBTableFunctionBindInfo info) throws SQLException {
    Offer offer = Lookups.get(OFFERS, info.getParameter(0).getString());
    for (int index = 0; index < offer.types().size(); index++) {
      try (DuckDBLogicalType type = Vectors.carrier(offer.types().get(index))) {
        info.addResultColumn(Carriers.columnName(index), type);
      }
    }
    return offer;
  }

  @Override
  public Offer init(DuckDBTableFunctionInitInfo info) {
    info.setMaxThreads(1);
    return info.getBindData();
  }

  @Override
  public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter output)
      throws SQLException {
    Offer offer = info.getInitData();
    Optional<Batch> next = offer.rows().next();
    if (next.isEmpty()) {
      return 0;
    }
    Batch batch = next.get();
    for (int index = 0; index < offer.types().size(); index++) {
      int column = index;
      Vectors.write(
          output.vector(column),
          batch.size(),
          row -> batch.get(column, row),
          offer.types().get(column));
    }
    return batch.size();
  }
}
