/** The expression language: its grammar, and how its names and operators lower to scalars. */
@NullMarked
package dev.downstage.core.expression;

import org.jspecify.annotations.NullMarked;
