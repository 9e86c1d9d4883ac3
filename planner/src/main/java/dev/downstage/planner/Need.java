package dev.downstage.planner;

import dev.downstage.core.algebra.Origin;
import dev.downstage.core.catalog.Privilege;
import dev.downstage.core.catalog.TableName;

/** Something that a run must be allowed to do. */
public record Need(String connection, Privilege privilege, TableName object, Origin origin) {}
