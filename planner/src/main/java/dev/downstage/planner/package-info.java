/** Decides where each part of a checked flow runs, and in which steps. It does no I/O. */
@NullMarked
package dev.downstage.planner;

import org.jspecify.annotations.NullMarked;
