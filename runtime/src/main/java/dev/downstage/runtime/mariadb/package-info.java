/** The connector to MariaDB. */
@NullMarked
package dev.downstage.runtime.mariadb;

import org.jspecify.annotations.NullMarked;
