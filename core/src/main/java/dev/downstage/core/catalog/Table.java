package dev.downstage.core.catalog;

import java.util.List;
import java.util.Optional;

/**
 * A table or a view that exists.
 *
 * @param view whether its rows are computed, so that they may be random or come from any table
 * @param plain whether it is an ordinary table, which a bulk load fills as an INSERT would
 * @param lockable whether the user may make its other writers wait
 * @param whyNotWritten why it cannot be a target at all
 * @param whyNotEmptied why deleting all its rows would change other tables, or leave some
 * @param attachments what would be lost if it were dropped and made again, as users would say it
 * @param references the foreign keys that point at it
 */
public record Table(
    TableName name,
    List<StoredColumn> columns,
    List<String> primaryKey,
    boolean view,
    boolean plain,
    boolean lockable,
    Optional<String> whyNotWritten,
    Optional<String> whyNotEmptied,
    List<String> attachments,
    List<ForeignKey> references) {

  /**
   * @param cascades whether deleting a row here changes rows of {@code from}
   */
  public record ForeignKey(TableName from, boolean cascades) {}
}
