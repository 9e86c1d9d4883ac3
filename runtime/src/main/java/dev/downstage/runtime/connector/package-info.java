/** What the runtime needs of a kind of database. */
@NullMarked
package dev.downstage.runtime.connector;

import org.jspecify.annotations.NullMarked;
