package dev.downstage.core.algebra;

import dev.downstage.core.catalog.CustomQuery;
import dev.downstage.core.catalog.FileShape;
import dev.downstage.core.catalog.TableName;
import dev.downstage.core.scalar.Column;
import java.nio.file.Path;
import java.util.Set;

/** Where a scan finds its rows. */
public sealed interface Input {
  /** Whether reading it twice in one run is sure to give the same rows, at no great cost. */
  boolean repeatable();

  sealed interface InDatabase extends Input {
    String connection();
  }

  /**
   * @param repeatable false for a view, which may be random
   * @param plain whether it is sure to hold no other table's rows
   */
  record OfTable(String connection, TableName name, boolean repeatable, boolean plain)
      implements InDatabase {}

  record OfQuery(String connection, CustomQuery query) implements InDatabase {
    @Override
    public boolean repeatable() {
      return false;
    }
  }

  record OfFile(Path path, FileShape shape) implements Input {
    @Override
    public boolean repeatable() {
      return shape instanceof FileShape.Parquet;
    }
  }

  /**
   * A view that an earlier step of the run made at this site.
   *
   * @param beneath what it reads in the end
   * @param size that of its query, with the views in it expanded
   * @param thinned whether it leaves out some of the rows that it reads
   * @param delicate its columns that might overflow on those rows
   */
  record OfWorkView(
      TableName name,
      Set<Input> beneath,
      long size,
      boolean repeatable,
      boolean thinned,
      Set<Column> delicate)
      implements Input {}

  /** Rows that an earlier step of the run put at this site. */
  record OfWorkTable(TableName name) implements Input {
    @Override
    public boolean repeatable() {
      return true;
    }
  }
}
