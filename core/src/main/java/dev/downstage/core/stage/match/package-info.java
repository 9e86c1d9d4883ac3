/** Stages that match the rows of several links by their keys. */
@NullMarked
package dev.downstage.core.stage.match;

import org.jspecify.annotations.NullMarked;
