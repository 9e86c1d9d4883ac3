/** Typed expressions over one row, and the Java bodies that define what they mean. */
@NullMarked
package dev.downstage.core.scalar;

import org.jspecify.annotations.NullMarked;
