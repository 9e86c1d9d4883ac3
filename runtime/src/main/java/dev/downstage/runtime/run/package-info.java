/** Runs a plan, and publishes its targets all at once or not at all. */
@NullMarked
package dev.downstage.runtime.run;

import org.jspecify.annotations.NullMarked;
