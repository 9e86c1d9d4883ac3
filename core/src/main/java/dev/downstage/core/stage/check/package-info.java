/** Checks of rows, one by one and as sets. */
@NullMarked
package dev.downstage.core.stage.check;

import org.jspecify.annotations.NullMarked;
