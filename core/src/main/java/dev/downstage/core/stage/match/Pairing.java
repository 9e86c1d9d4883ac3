package dev.downstage.core.stage.match;

import dev.downstage.core.algebra.Node;
import dev.downstage.core.algebra.Operator;
import dev.downstage.core.algebra.Origin;
import dev.downstage.core.compute.Comparisons;
import dev.downstage.core.diagnostic.Diagnostics;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Span;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.link.Field;
import dev.downstage.core.link.Link;
import dev.downstage.core.link.Order;
import dev.downstage.core.link.RowWork;
import dev.downstage.core.link.TotalOrder;
import dev.downstage.core.link.Trace;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.stage.RowNumbers;
import dev.downstage.core.type.Type;
import dev.downstage.core.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Rows of two links, matched on keys that have the same names in both, and on which occurrence of
 * its key each row is. So repeated keys are paired off, and not crossed.
 *
 * @param left the left rows' fields, among the joined rows
 */
record Pairing(Link left, Link right, Scalar hasLeft, Scalar hasRight) {
  /**
   * @param occurrence counts the rows of each key from 1; empty if every row counts as the first
   */
  record Side(Link link, List<Column> keys, Optional<Column> occurrence) {
    /** The work's rows, with keys fit to be compared with those of the other link. */
    static Side of(RowWork work, Link other, List<Text> names, Diagnostics diagnostics) {
      List<Column> keys =
          diagnostics.each(
              names,
              name -> {
                Field field = work.input().field(name);
                Type type = commonType(field, other.field(name), name.span());
                return work.key(
                    field.name(),
                    name.span(),
                    field.value(),
                    Comparisons.comparedAs(List.of(type)));
              });
      return new Side(work.finish(), keys, Optional.empty());
    }

    Side counted(Origin origin) {
      if (link.isUniqueOn(keys)) {
        return this;
      }
      Column place = new Column("occurrence", Type.INT64, false);
      return new Side(
          link.on(RowNumbers.ranked(TotalOrder.of(link, keys, origin), keys, place, origin)),
          keys,
          Optional.of(place));
    }

    Side alsoOn(Scalar value, Origin origin) {
      Column key = Column.holding("kind", value);
      return new Side(
          with(key, value, origin),
          Stream.concat(keys.stream(), Stream.of(key)).toList(),
          occurrence);
    }

    /** With an occurrence, which an outer join makes NULL just where this side has no row. */
    private Side marked(Origin origin) {
      Column first = new Column("occurrence", Type.INT64, false);
      return occurrence.isPresent()
          ? this
          : new Side(
              with(first, new Scalar.Constant(Type.INT64, 1L), origin), keys, Optional.of(first));
    }

    private Link with(Column column, Scalar value, Origin origin) {
      return link.on(
          link.node()
              .extend(origin, List.of(new Operator.Assignment(column, value, origin.span()))));
    }

    private Side optional(Origin origin) {
      Link.Renamed copy =
          link.ordered(Order.NONE)
              .renamed(origin, Stream.concat(keys.stream(), occurrence.stream()).toList(), true);
      return new Side(
          copy.link(), keys.stream().map(copy.copyOf()).toList(), occurrence.map(copy.copyOf()));
    }
  }

  /** Every left row, in the columns that it had, with its match if it has one. */
  static Pairing ofLeft(Side left, Side right, boolean nullsMatch, Origin origin) {
    return of(Operator.JoinKind.LEFT, left, right, nullsMatch, origin);
  }

  /** Every row of both sides. NULL keys match. */
  static Pairing ofAll(Side left, Side right, Origin origin) {
    return of(Operator.JoinKind.FULL, left.counted(origin), right.counted(origin), true, origin);
  }

  private static Pairing of(
      Operator.JoinKind kind, Side givenLeft, Side givenRight, boolean nullsMatch, Origin origin) {
    Side left =
        kind.keepsRight() ? givenLeft.marked(origin).optional(origin) : givenLeft.marked(origin);
    Side right = givenRight.marked(origin).optional(origin);
    Column leftPlace = left.occurrence().orElseThrow();
    Column rightPlace = right.occurrence().orElseThrow();
    List<Operator.KeyPair> pairs = new ArrayList<>();
    for (int key = 0; key < left.keys().size(); key++) {
      pairs.add(new Operator.KeyPair(left.keys().get(key), right.keys().get(key)));
    }
    if (givenLeft.occurrence().isPresent() || givenRight.occurrence().isPresent()) {
      pairs.add(new Operator.KeyPair(leftPlace, rightPlace));
    }
    // Plain equality, which a database estimates better, will do where no key is NULL on both
    // sides.
    boolean meetsNulls =
        IntStream.range(0, left.keys().size())
            .anyMatch(
                key ->
                    givenLeft.keys().get(key).nullable() && givenRight.keys().get(key).nullable());
    Node node =
        new Node(
            origin,
            new Operator.Join(kind, pairs, nullsMatch && meetsNulls),
            List.of(left.link().node(), right.link().node()));
    List<Trace> traces =
        Stream.of(left, right).flatMap(side -> side.link().traces().stream()).toList();
    return new Pairing(
        Link.unordered(node, left.link().fields()).traced(traces),
        Link.unordered(node, right.link().fields()).traced(traces),
        Scalars.isNotNull(leftPlace.value()),
        Scalars.isNotNull(rightPlace.value()));
  }

  /** The type that holds the values of a column that both links have. */
  static Type commonType(Field one, Field other, Span span) {
    List<String> types =
        Stream.of(one, other).map(field -> field.value().type().toString()).sorted().toList();
    return Types.common(one.column().type(), other.column().type())
        .orElseThrow(
            () ->
                new Problem(
                    span,
                    "column "
                        + Names.cite(one.name())
                        + " is "
                        + types.get(0)
                        + " in one input and "
                        + types.get(1)
                        + " in the other",
                    "convert one of them in a transformer"));
  }
}
