/**
 * Databases that have no connector of their own, and users' stores. They give and take rows, and
 * run nothing.
 */
@NullMarked
package dev.downstage.runtime.plain;

import org.jspecify.annotations.NullMarked;
