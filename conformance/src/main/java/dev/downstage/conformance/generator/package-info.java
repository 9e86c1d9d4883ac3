/** Random flows over small, awkward tables. One seed always gives the same flow. */
@NullMarked
package dev.downstage.conformance.generator;

import org.jspecify.annotations.NullMarked;
