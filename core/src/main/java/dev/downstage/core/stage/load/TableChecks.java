package dev.downstage.core.stage.load;

import dev.downstage.core.catalog.Rules;
import dev.downstage.core.compute.Computation;
import dev.downstage.core.compute.Conversions;
import dev.downstage.core.compute.ErrorCode;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.link.Link;
import dev.downstage.core.link.Rejects;
import dev.downstage.core.link.Worksheet;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.scalar.StoredOperations;
import dev.downstage.core.stage.check.Checking;
import dev.downstage.core.stage.check.KeyChecks;
import dev.downstage.core.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Holds a target's rows to its table's own constraints. Where a bad row would only fail the run,
 * the database finds it as it is written, at no cost to a run that has none.
 */
record TableChecks(Load load) {
  private Checking checking() {
    return load.checking();
  }

  private Rules rules() {
    return checking().stage().rejects().policy() == Rejects.Policy.FAIL ? Rules.NONE : load.rules();
  }

  private boolean setsValues() {
    return load.writing().mode() != Writing.Mode.DELETE;
  }

  private Computation.Subject subject(String description) {
    return new Computation.Subject("check", description, load.span());
  }

  /** The checks that a row passes or fails whatever the other rows are. */
  void checkEach() {
    List<Rules.Condition> conditions =
        rules().conditions().stream()
            .filter(condition -> load.hasAll(condition.columns()))
            .toList();
    conditions.stream().filter(condition -> condition.name().isEmpty()).forEach(this::test);
    if (setsValues()) {
      conditions.stream().filter(condition -> condition.name().isPresent()).forEach(this::test);
      rules().parents().stream()
          .filter(parent -> load.hasAll(parent.columns()))
          .forEach(this::findParent);
      uniqueKeys()
          .filter(unused -> load.destination().kept().isPresent())
          .forEach(this::findHolder);
    }
  }

  /** The checks of repeated keys. Rows that will be folded into one may repeat each other. */
  void checkUniqueness() {
    uniqueKeys()
        .forEach(
            key ->
                new KeyChecks(
                        checking(), Scalars.and(load.uses(key), load.operations().setsValues()))
                    .requireUnique(
                        subject(KeyChecks.describe("key", key)), settled(key), load.keys()));
  }

  private List<Column> settled(List<String> key) {
    return load.compared(key).stream()
        .map(
            column ->
                checking()
                    .sheet()
                    .compute(column.name(), row -> new Conversions(row).settle(column.value())))
        .toList();
  }

  /** Rows of one key are folded into one, and a dimension repeats values by design. */
  private Stream<List<String>> uniqueKeys() {
    return rules().uniqueKeys().stream()
        .filter(key -> load.hasAll(key) && setsValues() && load.writing().dimension().isEmpty())
        .filter(key -> !load.writing().isKeyed() || !key.containsAll(load.keyNames()));
  }

  private void test(Rules.Condition condition) {
    List<Column> values = condition.columns().stream().map(load::value).toList();
    List<Scalar> operands = new ArrayList<>(List.of(Scalars.text(condition.pieces().get(0))));
    for (int index = 0; index < values.size(); index++) {
      operands.addAll(
          List.of(values.get(index).value(), Scalars.text(condition.pieces().get(index + 1))));
    }
    Scalar held = Scalars.and(load.uses(condition.columns()), checking().areValid(values));
    Scalar holds =
        Scalars.only(held, Scalars.call(StoredOperations.CONDITION, Type.BOOLEAN, operands));
    Scalar fails = Scalars.not(load.inDatabase().let("holds", holds).value());
    List<String> names = condition.columns().stream().distinct().toList();
    List<Column> shown = values.stream().distinct().toList();
    if (condition.name().isPresent()) {
      checking()
          .fail(
              fails,
              ErrorCode.CHECK_FAILED,
              subject(
                  "constraint " + Names.cite(condition.name().get()) + " on " + Names.list(names)),
              "it is false",
              shown);
    } else {
      checking()
          .fail(
              fails,
              ErrorCode.INVALID_VALUE,
              subject("column " + Names.list(names)),
              "the value is not one that its type allows",
              shown);
      checking().invalidate(values.get(0), fails);
    }
  }

  private void findHolder(List<String> key) {
    Link stored = load.stored();
    List<Column> own = load.keys();
    new KeyChecks(checking(), load.uses(key))
        .requireOwn(
            subject(KeyChecks.describe("key", key)),
            load.compared(key),
            load.destination().table().table(),
            stored,
            key.stream().map(stored::column).toList(),
            copyOf ->
                own.isEmpty()
                    ? Scalars.TRUE
                    : Worksheet.differ(own, load.keysOf(stored).stream().map(copyOf).toList()));
  }

  private void findParent(Rules.Parent parent) {
    List<Column> keys = load.compared(parent.columns());
    new ParentKeys(load, parent)
        .rows()
        .ifPresent(
            rows ->
                new KeyChecks(checking(), load.uses(parent.columns()))
                    .requireIn(
                        subject(KeyChecks.describe("foreign key", parent.columns())),
                        keys,
                        parent.table().table(),
                        rows,
                        parent.referenced().stream().map(rows::column).toList()));
  }
}
