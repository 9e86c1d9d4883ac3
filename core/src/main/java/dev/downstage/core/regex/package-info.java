/** Users' regular expressions, matched without backtracking. */
@NullMarked
package dev.downstage.core.regex;

import org.jspecify.annotations.NullMarked;
