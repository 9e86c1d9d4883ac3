package dev.downstage.core.link;

import dev.downstage.core.algebra.Analytic;
import dev.downstage.core.algebra.Measure;
import dev.downstage.core.algebra.Node;
import dev.downstage.core.algebra.Operator;
import dev.downstage.core.algebra.Origin;
import dev.downstage.core.algebra.SortKey;
import dev.downstage.core.compute.Comparisons;
import dev.downstage.core.compute.Computation;
import dev.downstage.core.compute.Mismatch;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows to which hidden columns are added one after another, by work that fails no row. */
public final class Worksheet {
  private final Lowering stage;
  private Link rows;
  private Origin origin;

  public Worksheet(Lowering stage, Link rows, Origin origin) {
    this.stage = stage;
    this.rows = rows;
    this.origin = origin;
  }

  public Link rows() {
    return rows;
  }

  public Origin origin() {
    return origin;
  }

  /** Other rows, to be worked on in the same place. */
  public Worksheet beside(Link other) {
    return new Worksheet(stage, other, origin);
  }

  /** What follows is done in that database, whatever the mode. */
  public void moveTo(String connection) {
    origin = origin.at(connection);
  }

  public void become(Link other) {
    rows = other;
  }

  public void keep(Scalar condition) {
    rows = rows.where(origin, condition);
  }

  /** The value in a column. */
  public Column let(String name, Scalar value) {
    if (value instanceof Scalar.Reference reference) {
      return reference.column();
    }
    Column column = Column.holding(name, value);
    rows =
        rows.on(
            rows.node()
                .extend(origin, List.of(new Operator.Assignment(column, value, origin.span()))));
    return column;
  }

  /** As {@link #let}, of a value that is NULL wherever computing it fails. */
  public Column compute(String name, Function<Computation, Scalar> work) {
    Computation row = new Computation(stage.flow().surroundings().facts(), origin.span());
    Computation.Attempt attempt =
        row.about(
            Computation.Subject.column(name, origin.span()),
            () -> row.attempt(() -> work.apply(row)));
    Column column =
        row.column(name, Scalars.only(Scalars.isNotTrue(attempt.failed()), attempt.value()));
    rows = rows.on(row.over(rows.node(), origin));
    return column;
  }

  /** The rows' order within each group, with every tie broken. */
  public List<SortKey> order(List<Column> partition) {
    TotalOrder order = TotalOrder.of(rows, partition, origin);
    rows = rows.on(order.node());
    return order.keys();
  }

  public void window(List<Column> partition, List<SortKey> order, List<Analytic> analytics) {
    rows =
        rows.on(
            rows.node()
                .then(
                    origin,
                    new Operator.Window(partition.stream().distinct().toList(), order, analytics)));
  }

  /** How many rows of the group meet the condition, up to and with this one. */
  public Column countSoFar(
      String name, Scalar condition, List<Column> partition, List<SortKey> order) {
    Column count = new Column(name, Type.INT64, false);
    Optional<Column> marked =
        condition.equals(Scalars.TRUE)
            ? Optional.empty()
            : Optional.of(let(name + "_part", Scalars.only(condition, Scalars.whole(1))));
    window(
        partition,
        order,
        List.of(new Analytic.Total(new Measure(count, Measure.Statistic.COUNT, marked), true)));
    return count;
  }

  /** The least of each column among those rows of the group that meet the condition. */
  public List<Column> least(List<Column> columns, Scalar condition, List<Column> partition) {
    if (columns.isEmpty()) {
      return List.of();
    }
    Scalar picked = let("picked", condition).value();
    List<Operator.Assignment> parts = new ArrayList<>();
    List<Analytic> totals = new ArrayList<>();
    for (Column column : columns) {
      Column part = new Column(column.name() + "_part", column.type(), true);
      parts.add(new Operator.Assignment(part, Scalars.only(picked, column.value()), origin.span()));
      totals.add(
          new Analytic.Total(
              new Measure(
                  new Column(column.name(), column.type(), true),
                  Measure.Statistic.MINIMUM,
                  Optional.of(part)),
              false));
    }
    rows = rows.on(rows.node().extend(origin, parts));
    window(partition, List.of(), totals);
    return totals.stream().map(Analytic::column).toList();
  }

  /** Each column's value on the next row of the group, or on the one before. */
  public List<Column> neighbours(
      List<Column> columns, boolean next, List<Column> partition, List<SortKey> order) {
    List<Analytic> neighbours =
        columns.stream()
            .<Analytic>map(
                of ->
                    new Analytic.Neighbour(
                        new Column(of.name() + (next ? "_after" : "_before"), of.type(), true),
                        of,
                        next))
            .toList();
    window(partition, order, neighbours);
    return neighbours.stream().map(Analytic::column).toList();
  }

  /**
   * The other side of a join.
   *
   * @param found true on the rows that have a match
   * @param copyOf gives the joined column for one of the other side's fields
   */
  public record Joined(Scalar found, UnaryOperator<Column> copyOf) {}

  /** Joins each row to all its matches, and keeps those that have none. */
  public Joined join(List<Column> keys, Link other, List<Column> otherKeys, boolean nullsMatch) {
    return join(keys, other, otherKeys, nullsMatch, false, copyOf -> Scalars.TRUE);
  }

  /** As {@link #join}, where NULLs match and each pair must also meet a condition. */
  public Joined joinWhere(
      List<Column> keys,
      Link other,
      List<Column> otherKeys,
      Function<UnaryOperator<Column>, Scalar> condition) {
    return join(keys, other, otherKeys, true, false, condition);
  }

  /** True on the rows that have a match. No row is repeated. */
  public Scalar exists(List<Column> keys, Link other, List<Column> otherKeys, boolean nullsMatch) {
    return join(keys, other.showing(List.of()), otherKeys, nullsMatch, true, copyOf -> Scalars.TRUE)
        .found();
  }

  private Joined join(
      List<Column> keys,
      Link other,
      List<Column> otherKeys,
      boolean nullsMatch,
      boolean once,
      Function<UnaryOperator<Column>, Scalar> condition) {
    Worksheet right =
        new Worksheet(stage, other.ordered(Order.NONE).traced(List.of()), origin.part("known"));
    List<Column> sought = new ArrayList<>();
    List<Column> offered = new ArrayList<>();
    for (int index = 0; index < keys.size(); index++) {
      List<Type> types = List.of(keys.get(index).type(), otherKeys.get(index).type());
      Type type = Mismatch.at(origin.span(), () -> Comparisons.comparedAs(types));
      sought.add(comparable(keys.get(index), type));
      offered.add(right.comparable(otherKeys.get(index), type));
    }
    if (once && !right.rows.isUniqueOn(offered)) {
      Operator distinct = new Operator.Aggregate(offered.stream().distinct().toList(), List.of());
      right.become(Link.unordered(right.rows.node().then(right.origin, distinct), List.of()));
    }
    boolean meetsNulls =
        nullsMatch
            && IntStream.range(0, keys.size())
                .anyMatch(index -> sought.get(index).nullable() && offered.get(index).nullable());
    // A database knows a join for what it is if a key is what tells that there was no match.
    Column marker =
        meetsNulls || keys.isEmpty() ? right.let("found", Scalars.whole(1)) : offered.get(0);
    Link.Renamed copy =
        right.rows.renamed(
            right.origin, Stream.concat(offered.stream(), Stream.of(marker)).toList(), true);
    List<Operator.KeyPair> pairs =
        IntStream.range(0, keys.size())
            .mapToObj(
                index ->
                    new Operator.KeyPair(
                        sought.get(index), copy.copyOf().apply(offered.get(index))))
            .toList();
    rows =
        rows.on(
            new Node(
                origin,
                new Operator.Join(
                    Operator.JoinKind.LEFT, pairs, meetsNulls, condition.apply(copy.copyOf())),
                List.of(rows.node(), copy.link().node())));
    return new Joined(Scalars.isNotNull(copy.copyOf().apply(marker).value()), copy.copyOf());
  }

  private Column comparable(Column column, Type type) {
    return compute(column.name(), row -> new Comparisons(row).toCompare(column.value(), type));
  }

  /** Whether two values of one type differ, where NULL is a value like any other. */
  public static Scalar differ(Column one, Column other) {
    return Scalars.and(
        Scalars.isNotTrue(Scalars.test(LogicOperations.EQUAL, one.value(), other.value())),
        Scalars.or(Scalars.isNotNull(one.value()), Scalars.isNotNull(other.value())));
  }

  /** Whether any of the columns differs from the one in its place among the others. */
  public static Scalar differ(List<Column> some, List<Column> others) {
    return Scalars.or(
        IntStream.range(0, some.size())
            .mapToObj(index -> differ(some.get(index), others.get(index)))
            .toList());
  }

  /** The rows of all the sheets. Each gives a value for every column, in order. */
  public static Link union(List<Worksheet> sheets, List<String> names, List<List<Scalar>> values) {
    List<Node> branches = new ArrayList<>();
    List<List<Column>> sources = new ArrayList<>();
    for (Worksheet sheet : sheets) {
      List<Scalar> own = values.get(branches.size());
      List<Operator.Assignment> given =
          IntStream.range(0, names.size())
              .mapToObj(
                  index ->
                      new Operator.Assignment(
                          Column.holding(names.get(index), own.get(index)),
                          own.get(index),
                          sheet.origin.span()))
              .toList();
      branches.add(sheet.rows.node().then(sheet.origin, new Operator.Project(List.of(), given)));
      sources.add(given.stream().map(Operator.Assignment::column).toList());
    }
    List<Operator.Merged> merged = new ArrayList<>();
    for (String name : names) {
      int index = merged.size();
      List<Column> columns = sources.stream().map(each -> each.get(index)).toList();
      merged.add(
          new Operator.Merged(
              new Column(name, columns.get(0).type(), columns.stream().anyMatch(Column::nullable)),
              columns));
    }
    Node node =
        branches.size() == 1
            ? branches.get(0)
            : new Node(sheets.get(0).origin, new Operator.Union(merged), branches);
    return Link.unordered(
        node, node.columns().stream().map(column -> Field.of(column.name(), column)).toList());
  }
}
