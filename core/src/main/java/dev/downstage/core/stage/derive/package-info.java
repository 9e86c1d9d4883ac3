/** Stages that make or change columns. */
@NullMarked
package dev.downstage.core.stage.derive;

import org.jspecify.annotations.NullMarked;
