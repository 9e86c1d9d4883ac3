/** The SQL tree, and how it is laid out as text. */
@NullMarked
package dev.downstage.sql.tree;

import org.jspecify.annotations.NullMarked;
