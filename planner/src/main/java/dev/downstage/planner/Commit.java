package dev.downstage.planner;

import dev.downstage.core.catalog.TableName;
import java.util.List;
import java.util.Optional;

/**
 * The end of one database's transaction.
 *
 * @param stages the targets that it changes in place
 * @param receipt a table in which it leaves proof of itself, where the database keeps none
 * @param keepsState whether it moves a watermark or empties a queue, after which the run's files
 *     must be published whatever happens
 */
public record Commit(
    Site site, List<String> stages, Optional<TableName> receipt, boolean keepsState) {}
