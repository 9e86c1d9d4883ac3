/** Rows on their way between sites. */
@NullMarked
package dev.downstage.runtime.rows;

import org.jspecify.annotations.NullMarked;
