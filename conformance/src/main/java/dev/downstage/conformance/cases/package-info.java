/**
 * Cases as data, and the runner that repeats each on the interpreter and on every database and
 * mode.
 */
@NullMarked
package dev.downstage.conformance.cases;

import org.jspecify.annotations.NullMarked;
