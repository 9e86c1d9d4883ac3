/** Finds out how a user's delimited file is laid out, and what its columns spell. */
@NullMarked
package dev.downstage.runtime.files;

import org.jspecify.annotations.NullMarked;
