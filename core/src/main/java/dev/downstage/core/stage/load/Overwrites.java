package dev.downstage.core.stage.load;

import dev.downstage.core.algebra.SortKey;
import dev.downstage.core.link.Link;
import dev.downstage.core.link.TotalOrder;
import dev.downstage.core.link.Worksheet;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.sink.Change;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The changes to a dimension of type 1: new keys are added, and rows that differ are updated. */
record Overwrites(Load load, Dimension dimension) {
  List<Change> changes() {
    List<Change.Pair> updated = load.updated();
    List<String> names = updated.stream().map(pair -> pair.stored().name()).toList();
    List<Column> values = load.compared(names);
    Optional<SurrogateKeys> surrogate = SurrogateKeys.of(load, dimension);
    Worksheet sheet = load.deliver();
    List<Column> keys = load.keys();
    List<SortKey> arrival =
        surrogate.isPresent() ? List.of(SortKey.ascending(firstPlace(sheet, keys))) : List.of();
    sheet.become(TotalOrder.onePer(sheet.rows(), keys, true, sheet.origin()));

    Link stored = load.stored();
    Worksheet.Joined old = sheet.join(keys, stored, load.keysOf(stored), true);
    Column isNew = sheet.let("is_new", Scalars.not(old.found()));
    sheet.keep(
        Scalars.or(
            isNew.value(),
            Worksheet.differ(
                values, names.stream().map(stored::column).map(old.copyOf()).toList())));
    if (!load.match().indexed()) {
      // The table may have a key twice.
      sheet.become(
          TotalOrder.onePer(
              Link.unordered(sheet.rows().node(), List.of()), keys, true, sheet.origin()));
    }
    List<Change.Pair> inserted = new ArrayList<>(load.values());
    surrogate.ifPresent(each -> inserted.add(each.give(sheet, isNew.value(), arrival)));
    Change insert = new Change.Insert(inserted, Optional.of(isNew));
    Optional<Column> isOld = Optional.of(sheet.let("is_old", Scalars.not(isNew.value())));
    return updated.isEmpty()
        ? List.of(insert)
        : List.of(new Change.Update(load.match(), updated, isOld), insert);
  }

  /**
   * Keys are given in the order in which rows first come, so it is all one how they are batched.
   */
  private static Column firstPlace(Worksheet sheet, List<Column> keys) {
    Column place = sheet.countSoFar("place", Scalars.TRUE, List.of(), sheet.order(List.of()));
    return sheet.least(List.of(place), Scalars.TRUE, keys).get(0);
  }
}
