package dev.downstage.core.algebra;

import dev.downstage.core.scalar.Column;
import java.util.Optional;

/** One column that a window adds. */
public sealed interface Analytic {
  Column column();

  Optional<Column> argument();

  /** Rows that tie on the order share a rank. Dense ranks leave no gap after them. */
  enum Rank {
    ROW_NUMBER,
    RANK,
    DENSE_RANK
  }

  /** An int64, from 1. */
  record Ranking(Column column, Rank rank) implements Analytic {
    @Override
    public Optional<Column> argument() {
      return Optional.empty();
    }
  }

  /** A column's value on the previous row or the next; NULL where there is none. */
  record Neighbour(Column column, Column of, boolean next) implements Analytic {
    @Override
    public Optional<Column> argument() {
      return Optional.of(of);
    }
  }

  /**
   * @param running whether it is over the rows up to and with this one, and not the whole partition
   */
  record Total(Measure measure, boolean running) implements Analytic {
    @Override
    public Column column() {
      return measure.column();
    }

    @Override
    public Optional<Column> argument() {
      return measure.argument();
    }
  }
}
