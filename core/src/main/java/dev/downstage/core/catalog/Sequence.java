package dev.downstage.core.catalog;

/**
 * A database sequence, as it is before the run.
 *
 * @param next the value that it would give first
 */
public record Sequence(String connection, TableName name, long next, long increment) {}
