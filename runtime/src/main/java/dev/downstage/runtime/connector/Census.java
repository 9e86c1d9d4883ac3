package dev.downstage.runtime.connector;

import dev.downstage.core.catalog.TableName;
import dev.downstage.core.catalog.TableStatistics;
import dev.downstage.sql.tree.SqlText;
import java.sql.SQLException;

/** A database's own estimates. Asking reads next to no rows. */
public interface Census {
  TableStatistics ofTable(TableName table) throws SQLException;

  /** How many rows the query is likely to give. */
  long rowsOf(SqlText query) throws SQLException;
}
