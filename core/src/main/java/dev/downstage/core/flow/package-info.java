/** Flow and project files, and the checker that turns a flow into the algebra. */
@NullMarked
package dev.downstage.core.flow;

import org.jspecify.annotations.NullMarked;
