package dev.downstage.planner;

import dev.downstage.core.algebra.Graph;
import dev.downstage.core.algebra.Input;
import dev.downstage.core.catalog.Table;
import dev.downstage.core.sink.Sink;
import dev.downstage.sql.tree.SqlText;
import dev.downstage.sql.writer.Statements;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The tables that a flow writes: how they are locked and readied, and what may be reading them. */
record TargetTables(Work work, Function<String, Site> sites) {
  /** Whether the segment's rows could change as this run writes its targets. */
  boolean isExposed(Segments.Segment segment) {
    return segment.scans(this::mayReadTarget);
  }

  private boolean mayReadTarget(Input input) {
    return work.tableWrites().stream().anyMatch(write -> mayRead(input, write));
  }

  /** A view, a query or a table with partitions may read any table that exists. */
  private boolean mayRead(Input input, Sink.TableWrite write) {
    if (!(input instanceof Input.InDatabase source)
        || !sites.apply(source.connection()).database().equals(site(write).database())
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

  /**
   * Taken before anything is read, or two runs could each empty the table and both fill it. They
   * are in order of name, so that runs cannot deadlock on them.
   */
  List<Step> locks() {
    List<Input> inputs = work.nodes().stream().flatMap(node -> node.scanned().stream()).toList();
    return work.tableWrites().stream()
        .filter(
            write ->
                write
                    .existing()
                    .filter(table -> table.privileges().contains(Table.Privilege.DELETE))
                    .isPresent())
        .filter(
            write ->
                write.preparation().removesRows()
                    || inputs.stream().anyMatch(input -> mayRead(input, write)))
        .sorted(
            Comparator.comparing(Sink.TableWrite::connection)
                .thenComparing(write -> write.table().toString()))
        .flatMap(
            write ->
                site(write)
                    .dialect()
                    .lock(write.table())
                    .map(sql -> step("lock", write, sql))
                    .stream())
        .toList();
  }

  /** A table comes after those that its foreign keys point at. */
  List<Sink.TableWrite> inLoadOrder() {
    List<Sink.TableWrite> writes = work.tableWrites();
    return Graph.inOrder(
        writes, child -> writes.stream().filter(parent -> isParent(parent, child)).toList());
  }

  private static boolean isParent(Sink.TableWrite parent, Sink.TableWrite child) {
    return parent.connection().equals(child.connection())
        && !parent.table().equals(child.table())
        && parent.existing().stream()
            .flatMap(table -> table.references().stream())
            .anyMatch(key -> key.from().equals(child.table()));
  }

  List<Step> preparations() {
    return Graph.reversed(inLoadOrder()).stream().flatMap(this::prepare).toList();
  }

  private Stream<Step> prepare(Sink.TableWrite write) {
    Statements statements = site(write).statements();
    Step create =
        step("create", write, statements.createTable(write.table(), write.columns(), false));
    Step createIfMissing =
        step("create", write, statements.createTable(write.table(), write.columns(), true));
    Step empty = step("empty", write, statements.empty(write.table()));
    return switch (write.preparation()) {
      case KEEP -> Stream.of();
      case CREATE -> Stream.of(create);
      case EMPTY -> Stream.of(empty);
      case RECREATE -> Stream.of(step("drop", write, statements.drop(write.table())), create);
      case CREATE_IF_MISSING -> Stream.of(createIfMissing);
      case CREATE_IF_MISSING_AND_EMPTY -> Stream.of(createIfMissing, empty);
    };
  }

  private Site site(Sink.TableWrite write) {
    return sites.apply(write.connection());
  }

  private Step step(String verb, Sink.TableWrite write, SqlText sql) {
    return new Step(
        verb + " " + write.table(),
        write.origin(),
        site(write),
        sql,
        new Step.Execute(),
        List.of());
  }
}
