package dev.downstage.core.stage.load;

import dev.downstage.core.algebra.Node;
import dev.downstage.core.algebra.Operator;
import dev.downstage.core.catalog.Rules;
import dev.downstage.core.catalog.Table;
import dev.downstage.core.catalog.TableName;
import dev.downstage.core.diagnostic.Diagnostics;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.link.Link;
import dev.downstage.core.link.Lowering;
import dev.downstage.core.link.Worksheet;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.scalar.StoredOperations;
import dev.downstage.core.sink.Change;
import dev.downstage.core.sink.Sink;
import dev.downstage.core.stage.endpoint.Endpoint;
import dev.downstage.core.stage.endpoint.Scans;
import dev.downstage.core.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The keys that a foreign key may point at: those that its parent has, and those that the run adds.
 */
record ParentKeys(Load load, Rules.Parent parent) {
  private record Part(Worksheet sheet, List<Column> key) {}

  /** Empty if only the database will know them. */
  Optional<Link> rows() {
    Lowering stage = load.checking().stage();
    String connection = load.destination().connection();
    stage.flow().lowerFirst(TargetStage.class, this::mayWriteParent);
    List<Sink.TableWrite> writes =
        TableAction.tableWrites(stage)
            .filter(
                write ->
                    write.connection().equals(connection) && write.table().equals(parent.table()))
            .toList();
    boolean isOwn = load.destination().table().equals(parent.table());
    Optional<Table> table = stage.catalog().table(connection, parent.table(), load.span());
    if (table.isEmpty()
        || !writes.stream().allMatch(this::tellsItsKeys)
        || (isOwn && !load.hasAll(parent.referenced()))) {
      return Optional.empty();
    }
    Worksheet sheet = load.inDatabase();
    Link stored = Scans.of(sheet.origin().part(parent.table().table()), connection, table.get());
    if (writes.isEmpty() && !isOwn) {
      return Optional.of(stored);
    }
    Worksheet kept = sheet.beside(stored);
    boolean emptied =
        (isOwn && load.destination().kept().isEmpty())
            || writes.stream().anyMatch(write -> write.preparation().removesRows());
    kept.keep(emptied ? Scalars.FALSE : Scalars.TRUE);
    List<Part> parts =
        new ArrayList<>(
            List.of(new Part(kept, parent.referenced().stream().map(stored::column).toList())));
    writes.forEach(
        write ->
            write.changes().stream()
                .filter(change -> !change.inserted().isEmpty())
                .forEach(change -> parts.add(added(write, change, sheet))));
    if (isOwn) {
      List<Column> key = load.compared(parent.referenced());
      Worksheet own = sheet.beside(sheet.rows());
      own.keep(Scalars.and(load.checking().passed(), load.operations().mayInsert()));
      parts.add(new Part(own, key));
    }
    return Optional.of(
        Worksheet.union(
            parts.stream().map(Part::sheet).toList(),
            parent.referenced(),
            parts.stream()
                .map(part -> part.key().stream().<Scalar>map(Column::value).toList())
                .toList()));
  }

  private boolean mayWriteParent(TargetStage target) {
    Lowering stage = load.checking().stage();
    return target.endpoint() instanceof Endpoint.InTable named
        && !load.destination().table().equals(parent.table())
        && new Diagnostics()
            .attempt(() -> TableName.parse(stage.parameters().fill(named.table())))
            .filter(name -> name.table().equalsIgnoreCase(parent.table().table()))
            .isPresent();
  }

  private boolean tellsItsKeys(Sink.TableWrite write) {
    return write.changes().stream()
        .allMatch(
            change ->
                !(change instanceof Change.Custom)
                    && (change.inserted().isEmpty()
                        || change.inserted().stream()
                            .map(pair -> pair.stored().name())
                            .toList()
                            .containsAll(parent.referenced())));
  }

  /** A write's own node is read by nothing else, so its rows are taken from just before that. */
  private Part added(Sink.TableWrite write, Change change, Worksheet sheet) {
    Node root = write.result().node();
    Operator.Project last = (Operator.Project) root.operator();
    Worksheet rows = sheet.beside(Link.unordered(root.inputs().get(0), List.of()));
    change.only().ifPresent(picked -> rows.keep(last.sourceOf(picked).value()));
    List<Column> key = new ArrayList<>();
    for (String name : parent.referenced()) {
      Column value =
          last.sourceOf(
              Names.matches(name, change.inserted(), pair -> pair.stored().name()).get(0).value());
      key.add(
          value.type() instanceof Type.Native
              ? rows.let(name, Scalars.call(StoredOperations.RESPELL, value.type(), value.value()))
              : value);
    }
    return new Part(rows, key);
  }
}
