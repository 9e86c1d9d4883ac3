/** PostgreSQL's connector. */
@NullMarked
package dev.downstage.runtime.postgres;

import org.jspecify.annotations.NullMarked;
