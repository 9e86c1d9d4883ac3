/** The record of each run, kept on disk as it happens, and what can be mended from it. */
@NullMarked
package dev.downstage.runtime.journal;

import org.jspecify.annotations.NullMarked;
