package dev.downstage.core.stage.load;

import dev.downstage.core.algebra.Measure;
import dev.downstage.core.algebra.Node;
import dev.downstage.core.algebra.Operator;
import dev.downstage.core.algebra.SortKey;
import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.compute.Arithmetic;
import dev.downstage.core.compute.Conversions;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.link.Field;
import dev.downstage.core.link.Link;
import dev.downstage.core.link.Worksheet;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.sink.Change;
import dev.downstage.core.type.Type;
import java.util.List;
import java.util.Optional;

/** Numbers a dimension's new rows on from the highest key that it has. */
record SurrogateKeys(Load load, StoredColumn column) {
  static Optional<SurrogateKeys> of(Load load, Dimension dimension) {
    return dimension
        .surrogateKey()
        .map(
            name -> {
              StoredColumn column = load.column(name);
              if (!column.type().isNumber() || column.type().isApproximate()) {
                throw new Problem(
                    name.span(),
                    "a surrogate key is a whole number, but this column is " + column.type());
              }
              return new SurrogateKeys(load, column);
            });
  }

  /** A key for each row that meets the condition, in this order. */
  Change.Pair give(Worksheet sheet, Scalar isNew, List<SortKey> order) {
    Column place = sheet.countSoFar("new_so_far", isNew, List.of(), order);
    Worksheet stored = sheet.beside(load.stored());
    Scalar own = stored.rows().column(column.name()).value();
    Column whole = stored.compute("key", row -> new Conversions(row).assign(own, Type.INT64));
    Column highest = new Column("last_key", Type.INT64, true);
    Node one =
        stored
            .rows()
            .node()
            .then(
                sheet.origin(),
                new Operator.Aggregate(
                    List.of(),
                    List.of(new Measure(highest, Measure.Statistic.MAXIMUM, Optional.of(whole)))));
    Scalar last =
        sheet
            .join(
                List.of(),
                Link.unordered(one, List.of(Field.of(highest.name(), highest))),
                List.of(),
                false)
            .copyOf()
            .apply(highest)
            .value();
    Scalar before = Scalars.coalesce(last, new Scalar.Constant(Type.INT64, 0L));
    // One that is too large for its column is the database's to refuse.
    return new Change.Pair(
        column,
        sheet.compute(column.name(), row -> new Arithmetic(row).add(before, place.value())));
  }
}
