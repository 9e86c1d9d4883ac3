package dev.downstage.planner;

import dev.downstage.core.algebra.Input;
import dev.downstage.core.catalog.Privilege;
import dev.downstage.core.catalog.TableName;
import dev.downstage.core.catalog.TableStatistics;
import java.util.Optional;

/** What the planner is told of the databases. It asks only what its choices depend on. */
public interface Databases {
  /** Connections that reach one database with the same rights and defaults have one site. */
  Site site(String connection);

  /** Whether the site would see just the rows that the table's own connection does. */
  boolean reads(Site site, Input.OfTable table);

  boolean allows(String connection, Privilege privilege, TableName object);

  Optional<TableStatistics> statistics(Input input);
}
