/** The programs that Downstage is timed against. Each runs as a process of its own. */
@NullMarked
package dev.downstage.benchmark.peer;

import org.jspecify.annotations.NullMarked;
