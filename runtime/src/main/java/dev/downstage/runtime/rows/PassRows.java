package dev.downstage.runtime.rows;

import dev.downstage.core.algebra.PassRun;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.scalar.Operation;
import dev.downstage.core.type.Type;
import dev.downstage.planner.Step;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Rows on their way through the ordered row pass. */
public final class PassRows implements Rows {
  private final Rows input;
  private final PassRun run;
  private final List<Column> outputs;
  private final List<Type> types;

  /** For each output, the input that it merely passes on, or -1. */
  private final int[] passed;

  private Batch current = new Batch(List.of());
  private int row;

  public static Rows through(Optional<Step.Passage> passage, Rows rows) {
    return passage.isPresent() ? new PassRows(rows, passage.get()) : rows;
  }

  private PassRows(Rows input, Step.Passage passage) {
    this.input = input;
    this.run = new PassRun(passage.pass(), passage.inputs());
    this.outputs = passage.outputs();
    this.types =
        outputs.isEmpty() ? List.of(Type.INT32) : outputs.stream().map(Column::type).toList();
    // From its cache, a pass may give out an earlier row than the one that it has just taken.
    this.passed =
        outputs.stream()
            .mapToInt(
                column ->
                    passage.pass().cache().isPresent() ? -1 : passage.inputs().indexOf(column))
            .toArray();
  }

  @Override
  public Optional<Batch> next() throws SQLException {
    Batch batch = new Batch(types);
    try {
      while (!batch.isFull() && (run.turn() || readRow())) {
        for (int column = 0; column < passed.length; column++) {
          if (passed[column] < 0) {
            batch.set(column, run.valueOf(outputs.get(column)));
          } else {
            batch.copy(column, current, passed[column], row);
          }
        }
        batch.endRow();
      }
    } catch (PassRun.Stopped | ArithmeticException | Operation.Fault stopped) {
      throw new SQLException(stopped.getMessage(), stopped);
    }
    return batch.unlessEmpty();
  }

  private boolean readRow() throws SQLException {
    if (++row >= current.size()) {
      current = input.next().orElse(new Batch(List.of()));
      row = 0;
    }
    if (current.size() > 0) {
      run.accept(column -> current.get(column, row));
    }
    return current.size() > 0;
  }

  @Override
  public void close() throws SQLException {
    input.close();
  }
}
