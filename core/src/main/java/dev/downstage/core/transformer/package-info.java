/** What a transformer does before its outputs: variables, state that carries over, and loops. */
@NullMarked
package dev.downstage.core.transformer;

import org.jspecify.annotations.NullMarked;
