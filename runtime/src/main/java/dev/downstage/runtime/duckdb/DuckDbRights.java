package dev.downstage.runtime.duckdb;

import dev.downstage.core.catalog.Privilege;
import dev.downstage.core.catalog.TableName;
import dev.downstage.runtime.connector.Rights;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** DuckDB has no users. Whoever may write its file may do anything. */
record DuckDbRights(Path file) implements Rights {
  @Override
  public List<String> missing(Privilege privilege, TableName object) {
    boolean writable =
        Files.isWritable(file.resolveSibling(""))
            && (Files.isWritable(file) || !Files.exists(file));
    return privilege == Privilege.SELECT || writable
        ? List.of()
        : List.of("permission to write " + file + " and its folder");
  }

  @Override
  public boolean seesAllOf(TableName table) {
    return true;
  }

  @Override
  public Optional<String> ifHidden(TableName table) {
    return Optional.empty();
  }
}
