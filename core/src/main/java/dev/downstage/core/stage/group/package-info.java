/** Stages that gather rows into groups, or spread them out. */
@NullMarked
package dev.downstage.core.stage.group;

import org.jspecify.annotations.NullMarked;
