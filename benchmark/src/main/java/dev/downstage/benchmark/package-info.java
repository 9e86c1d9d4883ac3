/**
 * Times Downstage beside its peers, each as a whole process, and checks that their results agree.
 */
@NullMarked
package dev.downstage.benchmark;

import org.jspecify.annotations.NullMarked;
