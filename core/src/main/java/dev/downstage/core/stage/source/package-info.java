/** Sources, and how they remember what has been read. */
@NullMarked
package dev.downstage.core.stage.source;

import org.jspecify.annotations.NullMarked;
