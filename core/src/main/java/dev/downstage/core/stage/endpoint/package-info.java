/** Sources and targets. */
@NullMarked
package dev.downstage.core.stage.endpoint;

import org.jspecify.annotations.NullMarked;
