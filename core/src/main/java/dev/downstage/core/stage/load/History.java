package dev.downstage.core.stage.load;

import dev.downstage.core.algebra.Lookups;
import dev.downstage.core.algebra.SortKey;
import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.compute.Computation;
import dev.downstage.core.compute.Conversions;
import dev.downstage.core.compute.ErrorCode;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.link.Field;
import dev.downstage.core.link.Link;
import dev.downstage.core.link.Order;
import dev.downstage.core.link.TotalOrder;
import dev.downstage.core.link.Worksheet;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.Operation;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.sink.Change;
import dev.downstage.core.stage.RowNumbers;
import dev.downstage.core.stage.check.KeyChecks;
import dev.downstage.core.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * The changes to a dimension of type 2. The rows of each key are taken in order of date, and each
 * that differs from what held before it ends that version and begins another.
 */
final class History {
  private final Load load;
  private final Validity validity;
  private final Optional<SurrogateKeys> surrogate;
  private final Optional<Column> effective;
  private final List<Change.Pair> tracked;
  private final List<Change.Pair> overwritten;
  private final Scalar deletes;
  private final List<Column> keys;
  private final Worksheet sheet;

  /** A stored version, among the sheet's rows. */
  private record Version(Scalar found, Function<StoredColumn, Column> columns, Scalar isOpen) {
    Column get(StoredColumn column) {
      return columns.apply(column);
    }

    List<Column> get(List<Change.Pair> pairs) {
      return pairs.stream().map(Change.Pair::stored).map(columns).toList();
    }
  }

  /** Rows for one statement: the value that each gives some of the table's columns. */
  private record Branch(Worksheet rows, Map<StoredColumn, Scalar> values, Scalar amends) {}

  History(Load load, Dimension dimension, Optional<Column> effective) {
    Dimension.Period period = dimension.period().orElseThrow();
    this.load = load;
    this.validity = Validity.of(load, period);
    this.surrogate = SurrogateKeys.of(load, dimension);
    this.effective = effective;
    List<Change.Pair> all =
        load.updated().stream()
            .map(pair -> new Change.Pair(pair.stored(), load.compared(pair.stored().name())))
            .toList();
    this.overwritten =
        load
            .checking()
            .stage()
            .diagnostics()
            .each(
                period.overwritten(),
                name -> Names.require("column", name, all, pair -> pair.stored().name()))
            .stream()
            .distinct()
            .toList();
    this.tracked = all.stream().filter(pair -> !overwritten.contains(pair)).toList();
    this.deletes = load.operations().deletes();
    this.keys = load.keys();
    this.sheet = load.checking().sift();
  }

  private static List<Column> values(List<Change.Pair> pairs) {
    return pairs.stream().map(Change.Pair::value).toList();
  }

  private static Scalar test(Operation comparison, Column left, Column right) {
    return Scalars.test(comparison, left.value(), right.value());
  }

  List<Change> changes() {
    load.deliver();
    List<Column> moment = Stream.concat(keys.stream(), effective.stream()).toList();
    sheet.become(TotalOrder.onePer(sheet.rows(), moment, true, sheet.origin()));
    Version latest = joinLatest();
    Column since =
        sheet.let(
            "known_until",
            Scalars.choose(
                latest.isOpen(),
                latest.get(validity.from()).value(),
                Scalars.coalesce(
                    latest.get(validity.to()).value(), latest.get(validity.from()).value())));
    Column date = effective.orElseGet(() -> clock(since));
    effective.ifPresent(unused -> setAsideLateRows(date, since));

    List<SortKey> byDate = List.of(SortKey.ascending(date));
    Column deleted = sheet.let("deleted", deletes);
    List<Column> before =
        sheet.neighbours(
            Stream.concat(Stream.of(deleted), values(tracked).stream()).toList(),
            false,
            keys,
            byDate);
    Scalar isFirst = Scalars.isNull(before.get(0).value());
    Scalar held =
        sheet
            .let(
                "held",
                Scalars.choose(isFirst, latest.isOpen(), Scalars.not(before.get(0).value())))
            .value();
    Scalar differs =
        Scalars.choose(
            isFirst,
            Worksheet.differ(values(tracked), latest.get(tracked)),
            Worksheet.differ(values(tracked), before.subList(1, before.size())));
    Scalar changes =
        sheet
            .let("changes", Scalars.choose(deletes, held, Scalars.or(Scalars.not(held), differs)))
            .value();
    // A second change on one date corrects that date's version.
    Scalar corrects =
        Scalars.and(
            changes,
            Scalars.not(deletes),
            latest.isOpen(),
            test(LogicOperations.EQUAL, date, latest.get(validity.from())));
    Scalar amends = sheet.let("amends", Scalars.not(Scalars.isNotTrue(corrects))).value();
    Column end = sheet.least(List.of(date), Scalars.and(changes, Scalars.not(amends)), keys).get(0);
    List<Column> finals = finalValues(date);

    Branch old = oldVersions(Scalars.and(isFirst, latest.found()), latest, amends, end, finals);
    return statements(newVersions(date, changes, amends, finals), old);
  }

  /** Two runs may take their turns in another order than they read the clock. */
  private Column clock(Column since) {
    Scalar now = validity.now(load.checking().stage());
    return sheet.let(
        "effective",
        Scalars.choose(
            Scalars.test(LogicOperations.GREATER, since.value(), now),
            since.value().present(),
            now));
  }

  private Link versions() {
    Link rows = load.stored();
    Worksheet marked = sheet.beside(rows);
    Field open = Field.of("", marked.let("is_open", validity.isOpen(rows)));
    return marked.rows().showing(Stream.concat(rows.fields().stream(), Stream.of(open)).toList());
  }

  private static Column openness(Link versions) {
    return versions.fields().get(versions.fields().size() - 1).column();
  }

  private static Version version(Link versions, Worksheet.Joined joined) {
    return new Version(
        joined.found(),
        column -> joined.copyOf().apply(versions.column(column.name())),
        Scalars.coalesce(joined.copyOf().apply(openness(versions)).value(), Scalars.FALSE));
  }

  private Version joinLatest() {
    Link versions = versions();
    Order age =
        new Order(
            Stream.of(openness(versions), versions.column(validity.from().name()))
                .map(SortKey::ascending)
                .toList(),
            false);
    Link latest =
        TotalOrder.onePer(
                versions.showing(List.of()).ordered(age.then(versions.order())),
                load.keysOf(versions),
                true,
                sheet.origin())
            .showing(versions.fields());
    return version(versions, sheet.join(keys, latest, load.keysOf(versions), true));
  }

  /**
   * One that says what the table does is a row that has been loaded before. Any other is an error.
   */
  private void setAsideLateRows(Column date, Column since) {
    Column late = sheet.let("is_late", test(LogicOperations.LESS, date, since));
    Link versions = versions();
    Worksheet.Joined then =
        sheet.joinWhere(
            keys,
            versions,
            load.keysOf(versions),
            copyOf -> {
              Version version = version(versions, new Worksheet.Joined(Scalars.TRUE, copyOf));
              return Scalars.and(
                  late.value(),
                  test(LogicOperations.AT_MOST, version.get(validity.from()), date),
                  test(LogicOperations.GREATER, version.get(validity.to()), date),
                  Scalars.or(
                      deletes,
                      Scalars.not(Worksheet.differ(values(tracked), version.get(tracked)))));
            });
    Scalar contradicts = Scalars.choose(deletes, then.found(), Scalars.not(then.found()));
    load.checking()
        .fail(
            Scalars.and(late.value(), contradicts),
            ErrorCode.OUT_OF_ORDER,
            new Computation.Subject(
                "check", KeyChecks.describe("key", load.keyNames()), load.span()),
            "the table has a later change, and says otherwise of this date",
            keys);
    load.checking().sift().keep(Scalars.isNotTrue(late.value()));
  }

  /**
   * The last value of each column that keeps no history, and then a column that is NULL if none is
   * given.
   */
  private List<Column> finalValues(Column date) {
    if (overwritten.isEmpty()) {
      return List.of();
    }
    Scalar gives = Scalars.not(deletes);
    Column fromLast =
        sheet.countSoFar("from_last", gives, keys, List.of(SortKey.ascending(date).reversed()));
    return sheet.least(
        Stream.concat(values(overwritten).stream(), Stream.of(fromLast)).toList(),
        Scalars.and(gives, RowNumbers.is(LogicOperations.EQUAL, fromLast.value(), 1)),
        keys);
  }

  private Branch newVersions(Column date, Scalar changes, Scalar amends, List<Column> finals) {
    Worksheet added = sheet.beside(sheet.rows());
    added.keep(changes);
    Scalar next =
        added
            .neighbours(List.of(date), true, keys, List.of(SortKey.ascending(date)))
            .get(0)
            .value();
    added.keep(Scalars.and(Scalars.not(deletes), Scalars.not(amends)));
    Map<StoredColumn, Scalar> values = new LinkedHashMap<>();
    load.values().forEach(pair -> values.put(pair.stored(), pair.value().value()));
    overwritten.forEach(
        pair -> values.put(pair.stored(), finals.get(overwritten.indexOf(pair)).value()));
    values.put(validity.from(), date.value());
    values.put(validity.to(), Scalars.coalesce(next, validity.openEnd()));
    validity
        .current()
        .ifPresent(
            flag ->
                values.put(
                    flag.column(), Scalars.choose(Scalars.isNull(next), flag.yes(), flag.no())));
    surrogate.ifPresent(
        each -> {
          List<SortKey> order =
              Stream.concat(Stream.of(SortKey.ascending(date)), added.order(List.of(date)).stream())
                  .toList();
          values.put(each.column(), each.give(added, Scalars.TRUE, order).value().value());
        });
    return new Branch(added, values, Scalars.FALSE);
  }

  /** One row for each stored version that changes at all, so that the count of updates is exact. */
  private Branch oldVersions(
      Scalar standsForKey, Version latest, Scalar amends, Column end, List<Column> finals) {
    Worksheet changed = sheet.beside(sheet.rows());
    changed.keep(standsForKey);
    Version version = overwritten.isEmpty() ? latest : joinAll(changed);
    Scalar isCurrent =
        Scalars.and(
            version.isOpen(),
            test(LogicOperations.EQUAL, version.get(validity.from()), latest.get(validity.from())));
    Scalar ends =
        changed.let("ends", Scalars.and(isCurrent, Scalars.isNotNull(end.value()))).value();
    Scalar isAmended =
        changed
            .let("amends", Scalars.not(Scalars.isNotTrue(Scalars.and(isCurrent, amends))))
            .value();
    Scalar isOverwritten =
        overwritten.isEmpty()
            ? Scalars.FALSE
            : changed
                .let(
                    "overwrites",
                    Scalars.and(
                        Scalars.isNotNull(finals.get(overwritten.size()).value()),
                        Worksheet.differ(
                            finals.subList(0, overwritten.size()), version.get(overwritten))))
                .value();
    changed.keep(Scalars.or(ends, isAmended, isOverwritten));

    Map<StoredColumn, Scalar> values = new HashMap<>();
    Stream.concat(load.match().keys().stream(), tracked.stream())
        .forEach(pair -> values.put(pair.stored(), load.value(pair.stored().name()).value()));
    overwritten.forEach(
        pair ->
            values.put(
                pair.stored(),
                Scalars.choose(
                    isOverwritten,
                    finals.get(overwritten.indexOf(pair)).value(),
                    version.get(pair.stored()).value())));
    values.put(validity.from(), version.get(validity.from()).value());
    values.put(
        validity.to(), Scalars.choose(ends, end.value(), version.get(validity.to()).value()));
    validity
        .current()
        .ifPresent(
            flag ->
                values.put(
                    flag.column(),
                    Scalars.choose(ends, flag.no(), version.get(flag.column()).value())));
    surrogate.ifPresent(
        each ->
            values.put(
                each.column(),
                changed
                    .compute(
                        "key",
                        row ->
                            new Conversions(row)
                                .assign(version.get(each.column()).value(), Type.INT64))
                    .value()));
    return new Branch(changed, values, isAmended);
  }

  private Version joinAll(Worksheet rows) {
    Link versions = versions();
    return version(versions, rows.join(keys, versions, load.keysOf(versions), true));
  }

  private List<Change> statements(Branch added, Branch old) {
    List<StoredColumn> columns = List.copyOf(added.values().keySet());
    List<String> names = new ArrayList<>(columns.stream().map(StoredColumn::name).toList());
    names.addAll(List.of("is_new", "is_amended", "is_old"));
    Link all =
        Worksheet.union(
            List.of(added.rows(), old.rows()),
            names,
            List.of(row(added, columns, Scalars.TRUE), row(old, columns, Scalars.FALSE)));
    sheet.become(all);
    IntFunction<Column> place = index -> all.fields().get(index).column();
    Function<Stream<StoredColumn>, List<Change.Pair>> pairs =
        some ->
            some.map(column -> new Change.Pair(column, place.apply(columns.indexOf(column))))
                .toList();
    Change.Match match =
        load.match(
            pairs.apply(
                surrogate
                    .map(each -> Stream.of(each.column()))
                    .orElseGet(
                        () ->
                            Stream.concat(
                                load.match().keys().stream().map(Change.Pair::stored),
                                Stream.of(validity.from())))));
    List<StoredColumn> always =
        Stream.of(
                overwritten.stream().map(Change.Pair::stored),
                Stream.of(validity.to()),
                validity.current().map(Validity.Flag::column).stream())
            .flatMap(some -> some)
            .toList();
    int flags = columns.size();
    return List.of(
        new Change.Update(
            match,
            pairs.apply(Stream.concat(tracked.stream().map(Change.Pair::stored), always.stream())),
            Optional.of(place.apply(flags + 1))),
        new Change.Update(match, pairs.apply(always.stream()), Optional.of(place.apply(flags + 2))),
        new Change.Insert(pairs.apply(columns.stream()), Optional.of(place.apply(flags))));
  }

  private static List<Scalar> row(Branch branch, List<StoredColumn> columns, Scalar isNew) {
    return Stream.concat(
            columns.stream().map(column -> Lookups.get(branch.values(), column)),
            Stream.of(
                isNew,
                branch.amends(),
                Scalars.and(Scalars.not(isNew), Scalars.not(branch.amends()))))
        .toList();
  }
}
