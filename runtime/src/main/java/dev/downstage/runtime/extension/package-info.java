/** What a user's jar implements. It sees no other part of Downstage. */
@NullMarked
package dev.downstage.runtime.extension;

import org.jspecify.annotations.NullMarked;
