package dev.downstage.core.sink;

import dev.downstage.core.algebra.Node;
import dev.downstage.core.scalar.Column;
import java.util.List;

/** Some columns of a node, in order. */
public record Result(Node node, List<Column> columns) {}
