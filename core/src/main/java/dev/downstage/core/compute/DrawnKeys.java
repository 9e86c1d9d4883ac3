package dev.downstage.core.compute;

import dev.downstage.core.algebra.Analytic;
import dev.downstage.core.algebra.Measure;
import dev.downstage.core.algebra.Node;
import dev.downstage.core.algebra.Operator;
import dev.downstage.core.algebra.Origin;
import dev.downstage.core.algebra.SortKey;
import dev.downstage.core.catalog.Sequence;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.type.Type;
import java.util.List;
import java.util.Optional;

/** Gives rows the values of a sequence in their own order, which a bare NEXTVAL would not. */
record DrawnKeys(Sequence sequence, Column place, Column key) {
  /** Draws as many values as the highest place, and joins each place to the value of that rank. */
  Node joinedTo(Node rows, Origin origin) {
    Origin part = origin.part("keys");
    Column count = new Column("count", Type.INT64, true);
    Column rank = new Column("place", Type.INT64, true);
    Measure highest = new Measure(count, Measure.Statistic.MAXIMUM, Optional.of(place));
    Node drawn =
        rows.then(part, new Operator.Aggregate(List.of(), List.of(highest)))
            .then(part, new Operator.Draw(sequence, count, key))
            .then(
                part,
                new Operator.Window(
                    List.of(),
                    List.of(new SortKey(key, sequence.increment() < 0, true)),
                    List.of(new Analytic.Ranking(rank, Analytic.Rank.ROW_NUMBER))));
    return new Node(
        origin,
        new Operator.Join(
            Operator.JoinKind.LEFT, List.of(new Operator.KeyPair(place, rank)), false),
        List.of(rows, drawn));
  }
}
