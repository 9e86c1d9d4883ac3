package dev.downstage.core.algebra;

import dev.downstage.core.catalog.CustomQuery;
import dev.downstage.core.catalog.FileShape;
import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.catalog.TableName;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.type.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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

  /**
   * @param path as it was given, which may be a folder or a pattern
   * @param tolerant whether a malformed row is given with its fault, and does not end the reading
   */
  record OfFile(
      Path path,
      FileShape shape,
      Optional<String> fileColumn,
      Optional<String> lineColumn,
      boolean tolerant)
      implements Input {
    /** Those of its shape, and then the others that it has, in the order of their components. */
    public List<StoredColumn> columns() {
      List<StoredColumn> columns = new ArrayList<>(shape.columns());
      fileColumn.ifPresent(
          name -> columns.add(new StoredColumn(name, Type.STRING, false, Set.of())));
      lineColumn.ifPresent(
          name -> columns.add(new StoredColumn(name, Type.INT64, false, Set.of())));
      columns.addAll(tolerant ? List.of(StoredColumn.plain("\0fault", Type.STRING)) : List.of());
      return columns;
    }

    @Override
    public boolean repeatable() {
      return !shape.format().isText();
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
