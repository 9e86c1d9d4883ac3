package dev.downstage.benchmark;

import java.util.List;
import java.util.function.Supplier;

/**
 * One way of doing some work.
 *
 * @param prepare puts its target as it was, and is not timed
 * @param expected what {@code result} must then give
 * @param startUpAside whether it is Downstage, and timed from its first connection to its last
 *     commit
 */
record Side(
    String name,
    List<String> command,
    Runnable prepare,
    Supplier<String> result,
    Supplier<String> expected,
    boolean startUpAside) {}
