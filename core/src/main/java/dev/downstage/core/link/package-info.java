/** Links between stages, and the machinery that all stages share for lowering themselves. */
@NullMarked
package dev.downstage.core.link;

import org.jspecify.annotations.NullMarked;
