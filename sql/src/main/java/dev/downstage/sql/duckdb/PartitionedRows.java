package dev.downstage.sql.duckdb;

import dev.downstage.core.algebra.Node;
import dev.downstage.core.algebra.Operator;
import dev.downstage.core.algebra.Origin;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.sink.Result;
import dev.downstage.core.sink.Sink;
import dev.downstage.core.type.Type;
import dev.downstage.sql.tree.SqlText;
import dev.downstage.sql.writer.Statements;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The statements that write a folder, over rows that the engine has stored in order of their
 * partitions. DuckDB's own partitioning is not used, since it loses the order of the rows.
 *
 * @param rows whose last columns are the keys
 */
public record PartitionedRows(Sink.FileWrite write, Result rows) {
  private int ownColumns() {
    return rows.columns().size() - write.partitioning().orElseThrow().keys().size();
  }

  private List<Column> keys() {
    return rows.columns().subList(ownColumns(), rows.columns().size());
  }

  public List<Type> keyTypes() {
    return keys().stream().map(Column::type).toList();
  }

  /** The keys of up to so many partitions. */
  public SqlText partitions(int most) {
    Origin origin = write.origin();
    Node distinct =
        rows.node()
            .then(origin, new Operator.Aggregate(keys(), List.of()))
            .then(origin, new Operator.Limit(most));
    return new Statements(DuckDbDialect.ENGINE).query(new Result(distinct, keys()));
  }

  public SqlText write(List<@Nullable Object> values, Path file) {
    List<Scalar> tests = new ArrayList<>();
    for (Column key : keys()) {
      Object value = values.get(tests.size());
      tests.add(
          value == null
              ? Scalars.isNull(key.value())
              : Scalars.test(
                  LogicOperations.EQUAL, key.value(), new Scalar.Constant(key.type(), value)));
    }
    return DuckDbFiles.write(
        write,
        new Result(
            rows.node().where(write.origin(), Scalars.and(tests)),
            rows.columns().subList(0, ownColumns())),
        file,
        file);
  }
}
