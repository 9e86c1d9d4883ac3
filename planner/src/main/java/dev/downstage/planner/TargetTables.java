package dev.downstage.planner;

import dev.downstage.core.algebra.Graph;
import dev.downstage.core.algebra.Input;
import dev.downstage.core.catalog.Privilege;
import dev.downstage.core.catalog.Table;
import dev.downstage.core.catalog.TableName;
import dev.downstage.core.sink.Sink;
import dev.downstage.sql.dialect.Quirk;
import dev.downstage.sql.tree.SqlText;
import dev.downstage.sql.writer.Statements;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tables that a flow writes: how they are locked and readied, and what may be reading them. */
final class TargetTables {
  private record Key(Site site, TableName table) {}

  private final Work work;
  private final Terms terms;
  private final Supplier<String> names;
  private final Steps steps;

  /**
   * Where a table cannot change its shape within a transaction, the one that is filled beside it.
   */
  private final Map<Key, TableName> successors = new HashMap<>();

  TargetTables(Work work, Terms terms, Supplier<String> names, Steps steps) {
    this.work = work;
    this.terms = terms;
    this.names = names;
    this.steps = steps;
  }

  /** Whether the segment's rows could change as this run writes its targets. */
  boolean isExposed(Segment segment) {
    return segment.scans(
        input -> work.tableWrites().stream().anyMatch(write -> mayRead(input, write)));
  }

  /** A view, a query or a table with partitions may read any table that exists. */
  private boolean mayRead(Input input, Sink.TableWrite write) {
    if (!(input instanceof Input.InDatabase source)
        || !terms.site(source.connection()).database().equals(site(write).database())
        || write.preparation() == Sink.Preparation.CREATE) {
      return false;
    }
    boolean isOpaque = write.existing().filter(table -> !table.plain()).isPresent();
    return !(input instanceof Input.OfTable table)
        || !table.plain()
        || isOpaque
        || table.name().equals(write.table());
  }

  /** One statement never sees the rows that it is itself inserting. */
  boolean isOnlyAppend(Sink.TableWrite write) {
    return work.tableWrites().size() == 1 && !write.preparation().removesRows();
  }

  /** The table that the write's rows go into. */
  TableName filledFor(Sink.TableWrite write) {
    return successors.getOrDefault(key(write), write.table());
  }

  /** Takes the locks, and makes the tables whose making would commit. */
  void open() {
    lock();
    Set<Key> made = new HashSet<>();
    for (Sink.TableWrite write : work.tableWrites()) {
      Privilege privilege =
          switch (write.preparation()) {
            case CREATE, CREATE_IF_MISSING, CREATE_IF_MISSING_AND_EMPTY -> Privilege.CREATE;
            case RECREATE -> Privilege.RECREATE;
            case KEEP, EMPTY -> Privilege.INSERT;
          };
      if (privilege == Privilege.INSERT ? !made.contains(key(write)) : made.add(key(write))) {
        need(privilege, write);
      }
      if (write.preparation() == Sink.Preparation.EMPTY) {
        need(Privilege.DELETE, write);
      }
      if (privilege != Privilege.INSERT && definesEarly(write)) {
        defineEarly(write);
      }
    }
  }

  private void need(Privilege privilege, Sink.TableWrite write) {
    steps.need(new Need(write.connection(), privilege, write.table(), write.origin()));
  }

  private boolean definesEarly(Sink.TableWrite write) {
    return site(write).dialect().has(Quirk.DEFINITIONS_COMMIT);
  }

  private void defineEarly(Sink.TableWrite write) {
    Statements statements = site(write).statements();
    if (write.preparation() != Sink.Preparation.RECREATE) {
      steps.open(
          step("create", write, create(write), new Step.Create(statements.drop(write.table()))));
      return;
    }
    TableName successor = beside(write.table());
    successors.put(key(write), successor);
    SqlText create = statements.createTable(successor, write.columns(), false);
    steps.open(
        step(
            "create the successor of",
            write,
            create,
            new Step.Make(successor, create, Optional.of(statements.dropIfThere(successor)))));
  }

  private TableName beside(TableName table) {
    return new TableName(
        Stream.concat(table.qualifiers().stream(), Stream.of(names.get())).toList());
  }

  /**
   * Locks are taken before anything is read, or two runs could each empty the table and both fill
   * it. They are in order of name, so that runs cannot deadlock on them.
   */
  private void lock() {
    List<Input> inputs =
        work.nodes().stream().flatMap(node -> node.scanned().stream()).distinct().toList();
    work.tableWrites().stream()
        .filter(write -> write.existing().filter(Table::lockable).isPresent())
        .filter(
            write ->
                write.preparation().removesRows()
                    || inputs.stream().anyMatch(input -> mayRead(input, write)))
        .sorted(
            Comparator.comparing(Sink.TableWrite::connection)
                .thenComparing(write -> write.table().toString()))
        .forEach(
            write ->
                site(write)
                    .dialect()
                    .definitions()
                    .lock(write.table())
                    .ifPresent(sql -> steps.open(step("lock", write, sql, new Step.Execute()))));
  }

  /** A table comes after those that its foreign keys point at. */
  List<Sink.TableWrite> inLoadOrder() {
    List<Sink.TableWrite> writes = work.tableWrites();
    Map<Key, List<Integer>> parents = new HashMap<>();
    for (int index = 0; index < writes.size(); index++) {
      Sink.TableWrite parent = writes.get(index);
      for (Table.ForeignKey key : parent.existing().map(Table::references).orElse(List.of())) {
        if (!key.from().equals(parent.table())) {
          parents
              .computeIfAbsent(new Key(site(parent), key.from()), unused -> new ArrayList<>())
              .add(index);
        }
      }
    }
    return Graph.inOrder(
            IntStream.range(0, writes.size()).boxed().toList(),
            child -> parents.getOrDefault(key(writes.get(child)), List.of()))
        .stream()
        .map(writes::get)
        .toList();
  }

  /** Empties, drops and creates, within the transaction. */
  void prepare() {
    for (Sink.TableWrite write : Graph.reversed(inLoadOrder())) {
      Statements statements = site(write).statements();
      Sink.Preparation preparation = write.preparation();
      if (preparation == Sink.Preparation.RECREATE && !definesEarly(write)) {
        steps.add(step("drop", write, statements.drop(write.table()), new Step.Execute()));
      }
      if (preparation != Sink.Preparation.KEEP
          && preparation != Sink.Preparation.EMPTY
          && !definesEarly(write)) {
        steps.add(step("create", write, create(write), new Step.Execute()));
      }
      if (preparation.removesRows() && preparation != Sink.Preparation.RECREATE) {
        steps.add(step("empty", write, statements.empty(write.table()), new Step.Execute()));
      }
    }
  }

  /** Puts each successor in its table's place. */
  void publish() {
    for (Sink.TableWrite write : work.tableWrites()) {
      if (write.preparation() == Sink.Preparation.RECREATE && definesEarly(write)) {
        List<String> stages =
            work.tableWrites().stream()
                .filter(other -> key(other).equals(key(write)))
                .map(other -> other.origin().stage())
                .toList();
        SqlText swap =
            site(write).statements().swap(write.table(), filledFor(write), beside(write.table()));
        steps.add(step("after the commit, replace", write, swap, new Step.Publish(stages)));
      }
    }
  }

  private SqlText create(Sink.TableWrite write) {
    boolean ifMissing =
        write.preparation() != Sink.Preparation.CREATE
            && write.preparation() != Sink.Preparation.RECREATE;
    return site(write).statements().createTable(write.table(), write.columns(), ifMissing);
  }

  private Key key(Sink.TableWrite write) {
    return new Key(site(write), write.table());
  }

  private Site site(Sink.TableWrite write) {
    return terms.site(write.connection());
  }

  private Step step(String verb, Sink.TableWrite write, SqlText sql, Step.Action action) {
    return Step.of(verb + " " + write.table(), write.origin(), site(write), sql, action);
  }
}
