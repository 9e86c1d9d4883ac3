/** A project on disk: its files, its connections, and compiling its flows. */
@NullMarked
package dev.downstage.runtime.project;

import org.jspecify.annotations.NullMarked;
