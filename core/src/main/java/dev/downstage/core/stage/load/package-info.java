/** Targets, and the ways in which rows change a table. */
@NullMarked
package dev.downstage.core.stage.load;

import org.jspecify.annotations.NullMarked;
