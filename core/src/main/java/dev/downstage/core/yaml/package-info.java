/** YAML as users write it, with the place of every key and value. */
@NullMarked
package dev.downstage.core.yaml;

import org.jspecify.annotations.NullMarked;
