/** What databases and files say about themselves, as handed to the checker. */
@NullMarked
package dev.downstage.core.catalog;

import org.jspecify.annotations.NullMarked;
