/** Lowers what can fail on a row (conversions, arithmetic) to values and failed flags. */
@NullMarked
package dev.downstage.core.compute;

import org.jspecify.annotations.NullMarked;
