package dev.downstage.core.algebra;

import dev.downstage.core.catalog.Sequence;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import java.util.List;
import java.util.Optional;

/** An operator and its inputs. A flow is a graph, so a node is known by its identity. */
public final class Node {
  private final Origin origin;
  private final Operator operator;
  private final List<Node> inputs;
  private final List<Column> columns;

  public Node(Origin origin, Operator operator, List<Node> inputs) {
    this.origin = origin;
    this.operator = operator;
    this.inputs = List.copyOf(inputs);
    this.columns = operator.columns(inputs);
  }

  public Origin origin() {
    return origin;
  }

  public Operator operator() {
    return operator;
  }

  public List<Node> inputs() {
    return inputs;
  }

  public List<Column> columns() {
    return columns;
  }

  /** The sequence that it takes values from, if it does. */
  public Optional<Sequence> drawn() {
    return operator instanceof Operator.Draw draw ? Optional.of(draw.sequence()) : Optional.empty();
  }

  public Optional<Input> scanned() {
    return operator instanceof Operator.Scan scan ? Optional.of(scan.input()) : Optional.empty();
  }

  /** Whether, given the same input, it is sure to give the same rows again at no great cost. */
  public boolean isRepeatable() {
    return scanned().map(Input::repeatable).orElse(true)
        && !(operator instanceof Operator.RowPass)
        && !(operator instanceof Operator.Project project
            && project.computed().stream().anyMatch(each -> each.value().isVolatile()));
  }

  public Node then(Origin next, Operator applied) {
    return new Node(next, applied, List.of(this));
  }

  public Node where(Origin next, Scalar condition) {
    return condition.equals(Scalars.TRUE) ? this : then(next, new Operator.Filter(condition));
  }

  /** These columns and more. */
  public Node extend(Origin next, List<Operator.Assignment> computed) {
    return computed.isEmpty() ? this : then(next, new Operator.Project(columns, computed));
  }

  @Override
  public String toString() {
    return origin.label() + ": " + operator.getClass().getSimpleName() + columns;
  }
}
