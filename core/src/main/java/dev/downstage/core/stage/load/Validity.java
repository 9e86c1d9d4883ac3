package dev.downstage.core.stage.load;

import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.compute.Computation;
import dev.downstage.core.compute.Conversions;
import dev.downstage.core.compute.Mismatch;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.link.Link;
import dev.downstage.core.link.Lowering;
import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.type.Type;
import dev.downstage.core.type.Types;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The columns of a dimension that say when a version holds, and their constant values.
 *
 * @param openEnd what {@code to} holds while a version is current
 */
record Validity(StoredColumn from, StoredColumn to, Scalar openEnd, Optional<Flag> current) {
  record Flag(StoredColumn column, Scalar yes, Scalar no) {}

  static Validity of(Load load, Dimension.Period period) {
    StoredColumn from = load.column(period.from());
    StoredColumn to = load.column(period.to());
    if (!Types.hasDate(from.type()) || !from.type().equals(to.type())) {
      throw new Problem(
          period.from().span(),
          Names.cite(from.name())
              + " and "
              + Names.cite(to.name())
              + " must be dates or timestamps of one type, but are "
              + from.type()
              + " and "
              + to.type());
    }
    if (!to.nullable() && period.openEnd().isEmpty()) {
      throw new Problem(
          period.to().span(),
          "column "
              + Names.cite(to.name())
              + " is NOT NULL, so a current version needs a value there",
          "write it like open_end: 9999-12-31");
    }
    return new Validity(
        from,
        to,
        period.openEnd().map(text -> constant(text, to)).orElse(Scalars.nullOf(to.type())),
        period.current().map(name -> flag(load.column(name), name, period.flags())));
  }

  private static Flag flag(StoredColumn column, Text name, List<Text> given) {
    List<Text> values =
        given.isEmpty()
            ? (column.type().is(Type.Kind.TEXT) ? Stream.of("Y", "N") : Stream.of("1", "0"))
                .map(value -> new Text(value, name.span()))
                .toList()
            : given;
    return new Flag(column, constant(values.get(0), column), constant(values.get(1), column));
  }

  private static Scalar constant(Text text, StoredColumn column) {
    Conversions conversions = new Conversions(new Computation(LocalDateTime.MIN, text.span()));
    return Mismatch.at(
        text.span(), () -> conversions.implicit(Scalars.text(text.value()), column.type()));
  }

  /** The moment of the run, as the columns hold it. */
  Scalar now(Lowering stage) {
    LocalDateTime now = stage.flow().surroundings().facts().now();
    return from.type().is(Type.Kind.DATE)
        ? new Scalar.Constant(Type.DATE, now.toLocalDate())
        : new Conversions(new Computation(now, stage.origin().span()))
            .assign(new Scalar.Constant(Type.TIMESTAMP, now), from.type());
  }

  /** True on the stored rows that are current versions. */
  Scalar isOpen(Link stored) {
    Scalar end = stored.column(to.name()).value();
    Scalar open =
        current
            .map(
                flag ->
                    Scalars.test(
                        LogicOperations.EQUAL,
                        stored.column(flag.column().name()).value(),
                        flag.yes()))
            .orElseGet(
                () ->
                    Scalars.or(
                        Scalars.isNull(end), Scalars.test(LogicOperations.AT_LEAST, end, openEnd)));
    return Scalars.not(Scalars.isNotTrue(open));
  }
}
