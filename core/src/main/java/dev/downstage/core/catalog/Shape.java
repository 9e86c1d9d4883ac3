package dev.downstage.core.catalog;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The columns of a table, and its primary key. */
public record Shape(List<StoredColumn> columns, List<String> key) {
  /**
   * The comment that marks the constraints as ones that Downstage declared, if there are any. It no
   * longer fits once someone has changed them.
   */
  public Optional<String> signature() {
    List<String> required =
        columns.stream().filter(column -> !column.nullable()).map(StoredColumn::name).toList();
    byte[] constraints = (required + " " + key).getBytes(StandardCharsets.UTF_8);
    return Optional.of("Made by Downstage, " + UUID.nameUUIDFromBytes(constraints))
        .filter(unused -> !required.isEmpty());
  }
}
