/** DuckDB's connector, and the embedded engine. */
@NullMarked
package dev.downstage.runtime.duckdb;

import org.jspecify.annotations.NullMarked;
