package dev.downstage.core.compute;

import dev.downstage.core.algebra.Node;
import dev.downstage.core.algebra.Operator;
import dev.downstage.core.algebra.Origin;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Span;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.scalar.Operation;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.type.Type;
import java.time.LocalDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The work that a stage does on each row: its let-bindings, and the ways in which a row can fail.
 *
 * <p>A value that is mentioned twice, as when a flag tests it and a result uses it, is bound to a
 * column first. So the size of the algebra, and of the SQL, is linear in the size of the flow.
 */
public final class Computation {
  private final LocalDateTime now;
  private final Map<Scalar, Operator.Assignment> bindings = new LinkedHashMap<>();
  private final List<Failure> failures = new ArrayList<>();
  private Guard guard = Guard.ALWAYS;
  private Subject subject;

  /**
   * What is being computed.
   *
   * @param name names its let-bindings
   * @param description begins the text of its failures
   */
  public record Subject(String name, String description, Span span) {
    public static Subject column(String name, Span span) {
      return new Subject(name, "column " + Names.cite(name), span);
    }
  }

  /** The rows that reach the branch being lowered. Bound to a column only if something asks. */
  public static final class Guard {
    static final Guard ALWAYS = new Guard(null, () -> Scalars.TRUE);

    private final @Nullable Guard outer;
    private final Supplier<Scalar> condition;
    private @Nullable Scalar bound;

    private Guard(@Nullable Guard outer, Supplier<Scalar> condition) {
      this.outer = outer;
      this.condition = condition;
    }
  }

  public Computation(LocalDateTime now, Span span) {
    this.now = now;
    this.subject = new Subject("value", "", span);
  }

  /** The one moment, in UTC, at which the whole run happens. */
  public LocalDateTime now() {
    return now;
  }

  public <T> T about(Subject next, Supplier<T> work) {
    Subject previous = subject;
    subject = next;
    try {
      return Mismatch.at(next.span(), work);
    } finally {
      subject = previous;
    }
  }

  /** Narrows the place that problems and failures point at. */
  public <T> T at(Span span, Supplier<T> work) {
    return about(new Subject(subject.name(), subject.description(), span), work);
  }

  public Guard guard() {
    return guard;
  }

  /** The rows of {@code outer} on which the condition is true. */
  public Guard where(Guard outer, Scalar condition) {
    return new Guard(outer, () -> bindUnder(outer, condition));
  }

  /** The rows of {@code outer} on which the condition is false or NULL. */
  public Guard whereNot(Guard outer, Scalar condition) {
    return new Guard(outer, () -> Scalars.isNotTrue(bindUnder(outer, condition)));
  }

  /** Lowers a branch: only rows that reach it can fail in it. */
  public <T> T under(Guard branch, Supplier<T> work) {
    Guard previous = guard;
    guard = branch;
    try {
      return work.get();
    } finally {
      guard = previous;
    }
  }

  private Scalar reached(Guard branch) {
    Deque<Guard> unbound = new ArrayDeque<>();
    for (Guard each = branch; each.outer != null && each.bound == null; each = each.outer) {
      unbound.push(each);
    }
    for (Guard each : unbound) {
      Scalar outer = reached(Objects.requireNonNull(each.outer));
      each.bound = bind(subject.name() + "_branch", Scalars.and(outer, each.condition.get()));
    }
    return Objects.requireNonNullElse(branch.bound, Scalars.TRUE);
  }

  /** The value as a column or a constant, which may be mentioned any number of times. */
  public Scalar share(Scalar value) {
    return bindUnder(guard, value);
  }

  /** The value as a column, which has this name unless it is one already. */
  public Column column(String name, Scalar value) {
    Scalar shared = bind(name, guarded(guard, value));
    return shared instanceof Scalar.Reference reference ? reference.column() : assign(name, shared);
  }

  /** The value as a column or a constant, under a name that the user gave it. */
  public Scalar named(String name, Scalar value) {
    return bind(name, guarded(guard, value));
  }

  private Scalar bindUnder(Guard branch, Scalar value) {
    return bind(subject.name() + "_part", guarded(branch, value));
  }

  /** A binding is evaluated on every row, but an untaken branch must not overflow. */
  private Scalar guarded(Guard branch, Scalar value) {
    if (!Scalars.mayOverflow(value)) {
      return value;
    }
    Scalar lazy = Scalars.only(reached(branch), value);
    return value.nullable() ? lazy : lazy.present();
  }

  private Scalar bind(String name, Scalar value) {
    return value.isAtom() ? value : assign(name, value).value();
  }

  private Column assign(String name, Scalar value) {
    return bindings
        .computeIfAbsent(
            value,
            unused -> new Operator.Assignment(Column.holding(name, value), value, subject.span()))
        .column();
  }

  public Scalar apply(Operation operation, Type type, Scalar... operands) {
    boolean nests = operation.has(Operation.Trait.NESTS);
    return Scalars.call(
        operation, type, Arrays.stream(operands).map(each -> nests ? each : share(each)).toList());
  }

  public void fail(Scalar condition, ErrorCode code, String reason, Optional<Scalar> sample) {
    if (Scalars.isNeverTrue(condition)) {
      return;
    }
    Scalar here = Scalars.and(reached(guard), condition);
    if (!Scalars.isNeverTrue(here)) {
      String text =
          subject.description().isEmpty() ? reason : subject.description() + ": " + reason;
      failures.add(new Failure(here, code, text, subject.span(), sample));
    }
  }

  /**
   * Fails the rows on which {@code valid} is false, and computes the value only on the others. The
   * condition is NULL only where the value would be.
   */
  public Scalar require(
      Scalar valid,
      Supplier<Scalar> value,
      Type type,
      ErrorCode code,
      String reason,
      Scalar sample) {
    Scalar test = share(valid);
    fail(Scalars.not(test), code, reason, Optional.of(sample));
    if (Scalars.isNeverTrue(test)) {
      return Scalars.nullOf(type);
    }
    Scalar computed = under(where(guard, test), value);
    Scalar result = Scalars.only(test, computed);
    return valid.nullable() || computed.nullable() ? result : result.present();
  }

  /** Fails the rows on which a conversion made NULL of a value. */
  public Scalar requireResult(Scalar source, Scalar converted, ErrorCode code, String reason) {
    Scalar result = share(converted);
    fail(
        Scalars.and(Scalars.isNotNull(source), Scalars.isNull(result)),
        code,
        reason,
        Optional.of(source));
    return source.nullable() ? result : result.present();
  }

  /** A value, and a condition that is true where computing it failed. */
  public record Attempt(Scalar value, Scalar failed) {}

  /** Lowers the work so that it fails no row. */
  public Attempt attempt(Supplier<Scalar> work) {
    int before = failures.size();
    Scalar value = work.get();
    List<Failure> caught = failures.subList(before, failures.size());
    Scalar failed = Scalars.or(caught.stream().map(Failure::condition).toList());
    caught.clear();
    return new Attempt(value, failed);
  }

  /** In the order in which a row meets them. */
  public List<Failure> failures() {
    return List.copyOf(failures);
  }

  /** The input with every binding added, in as few layers as their dependencies allow. */
  public Node over(Node input, Origin origin) {
    Map<Column, Integer> depths = new HashMap<>();
    Map<Integer, List<Operator.Assignment>> layers = new TreeMap<>();
    for (Operator.Assignment binding : bindings.values()) {
      List<Integer> below = new ArrayList<>(List.of(0));
      binding.value().forEachColumn(column -> below.add(depths.getOrDefault(column, 0)));
      int depth = Collections.max(below) + 1;
      depths.put(binding.column(), depth);
      layers.computeIfAbsent(depth, unused -> new ArrayList<>()).add(binding);
    }
    Node node = input;
    for (List<Operator.Assignment> layer : layers.values()) {
      node = node.extend(origin, layer);
    }
    return node;
  }
}
