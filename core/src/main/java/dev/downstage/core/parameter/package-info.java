/** Parameters and environment variables, and how they enter paths, names and custom SQL. */
@NullMarked
package dev.downstage.core.parameter;

import org.jspecify.annotations.NullMarked;
