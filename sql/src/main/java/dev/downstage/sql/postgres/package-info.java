/** PostgreSQL's dialect. */
@NullMarked
package dev.downstage.sql.postgres;

import org.jspecify.annotations.NullMarked;
