/** The relational algebra that stages lower to, and that dialects and the interpreter read. */
@NullMarked
package dev.downstage.core.algebra;

import org.jspecify.annotations.NullMarked;
