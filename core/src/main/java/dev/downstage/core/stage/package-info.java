/** The stages. Each reads its own keys, checks itself and lowers to the algebra; none executes. */
@NullMarked
package dev.downstage.core.stage;

import org.jspecify.annotations.NullMarked;
