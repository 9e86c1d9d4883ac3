/** DuckDB's dialect, which is also the embedded engine's. */
@NullMarked
package dev.downstage.sql.duckdb;

import org.jspecify.annotations.NullMarked;
