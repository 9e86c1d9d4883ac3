/** What sources and targets have in common: the places that they name. */
@NullMarked
package dev.downstage.core.stage.endpoint;

import org.jspecify.annotations.NullMarked;
