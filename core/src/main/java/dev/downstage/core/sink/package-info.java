/** What a checked flow asks for in the end: checks, counts and writes. */
@NullMarked
package dev.downstage.core.sink;

import org.jspecify.annotations.NullMarked;
