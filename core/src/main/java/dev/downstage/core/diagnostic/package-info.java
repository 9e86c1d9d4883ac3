/** Places in users' files, and what is wrong there. */
@NullMarked
package dev.downstage.core.diagnostic;

import org.jspecify.annotations.NullMarked;
