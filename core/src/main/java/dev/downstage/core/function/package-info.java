/** The functions of the expression language, each defined once in terms of operations. */
@NullMarked
package dev.downstage.core.function;

import org.jspecify.annotations.NullMarked;
