/** The types of a flow, and the Java values that stand for them. */
@NullMarked
package dev.downstage.core.type;

import org.jspecify.annotations.NullMarked;
