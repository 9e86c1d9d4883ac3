/** Turns the algebra into SQL statements, in any dialect. */
@NullMarked
package dev.downstage.sql.writer;

import org.jspecify.annotations.NullMarked;
