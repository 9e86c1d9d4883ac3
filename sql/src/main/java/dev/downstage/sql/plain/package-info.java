/** The little SQL that any database takes. */
@NullMarked
package dev.downstage.sql.plain;

import org.jspecify.annotations.NullMarked;
