/** The commands, and what they print. */
@NullMarked
package dev.downstage.cli;

import org.jspecify.annotations.NullMarked;
