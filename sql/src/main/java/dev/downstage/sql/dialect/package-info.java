/** What a database's dialect must say, and the standard forms that one may opt in to. */
@NullMarked
package dev.downstage.sql.dialect;

import org.jspecify.annotations.NullMarked;
