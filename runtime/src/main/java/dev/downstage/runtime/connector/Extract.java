package dev.downstage.runtime.connector;

import dev.downstage.core.type.Type;
import dev.downstage.sql.tree.SqlText;
import java.util.List;

/**
 * The rows that a transfer takes out of a database.
 *
 * @param parts queries that together give the same rows as {@code whole}, if there are such
 * @param readers how many of those may run at once
 * @param whileLoading as in {@link Session#read}
 */
public record Extract(
    SqlText whole, List<SqlText> parts, int readers, List<Type> types, boolean whileLoading) {}
