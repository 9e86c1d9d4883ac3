/** Stages that pick, route and order rows. */
@NullMarked
package dev.downstage.core.stage.rows;

import org.jspecify.annotations.NullMarked;
