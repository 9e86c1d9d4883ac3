/** MariaDB's SQL. */
@NullMarked
package dev.downstage.sql.mariadb;

import org.jspecify.annotations.NullMarked;
