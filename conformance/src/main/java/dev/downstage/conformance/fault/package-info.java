/** Runs that are killed, or lose their connections, at chosen moments. */
@NullMarked
package dev.downstage.conformance.fault;

import org.jspecify.annotations.NullMarked;
