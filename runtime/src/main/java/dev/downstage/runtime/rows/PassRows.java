package dev.downstage.runtime.rows;

import dev.downstage.core.algebra.PassRun;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.scalar.Operation;
import dev.downstage.planner.Step;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Rows on their way through the ordered row pass. */
public final class PassRows implements Rows {
  private final Rows input;
  private final PassRun run;
  private final List<Column> outputs;
  private Batch current = new Batch(0);
  private int next;

  public static Rows through(Optional<Step.Passage> passage, Rows rows) {
    return passage.isPresent() ? new PassRows(rows, passage.get()) : rows;
  }

  private PassRows(Rows input, Step.Passage passage) {
    this.input = input;
    this.run = new PassRun(passage.pass(), passage.inputs());
    this.outputs = passage.outputs();
  }

  @Override
  public Optional<Batch> next() throws SQLException {
    Batch batch = new Batch(Math.max(1, outputs.size()));
    try {
      while (!batch.isFull() && (run.turn() || readRow())) {
        for (int column = 0; column < outputs.size(); column++) {
          batch.set(column, run.valueOf(outputs.get(column)));
        }
        batch.endRow();
      }
    } catch (PassRun.Stopped | ArithmeticException | Operation.Fault stopped) {
      throw new SQLException(stopped.getMessage(), stopped);
    }
    return batch.size() == 0 ? Optional.empty() : Optional.of(batch);
  }

  private boolean readRow() throws SQLException {
    if (next == current.size()) {
      current = input.next().orElse(new Batch(0));
      next = 0;
    }
    if (current.size() > 0) {
      run.accept(current.row(next++));
    }
    return current.size() > 0;
  }

  @Override
  public void close() throws SQLException {
    input.close();
  }
}
