package dev.downstage.core.stage.endpoint;

import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.catalog.Table;
import dev.downstage.core.catalog.TableName;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.link.Field;
import dev.downstage.core.link.Lowering;
import dev.downstage.core.sink.Result;
import dev.downstage.core.sink.Sink;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Decides what a target does to its table, and refuses what would lose or change anything else.
 *
 * @param named the connection by which its table's name is looked up
 * @param connection the one that writes it
 */
record TableTarget(
    Lowering stage, Text input, String named, String connection, Text written, boolean truncates) {
  static TableTarget of(Lowering stage, Text input, Endpoint.InTable endpoint, boolean truncates) {
    String named = Endpoint.connection(endpoint.connection(), stage);
    // Two names for one database and user share a transaction, so that they commit together.
    String connection =
        tableWrites(stage)
            .map(Sink.TableWrite::connection)
            .filter(
                other ->
                    stage.catalog().identity(other).canWriteFor(stage.catalog().identity(named)))
            .findFirst()
            .orElse(named);
    return new TableTarget(
        stage, input, named, connection, stage.parameters().fill(endpoint.table()), truncates);
  }

  void lower(TargetStage.Action action) {
    TableName name = TableName.parse(written);
    if (stage.catalog().offline()) {
      write(name, ownShape(), offline(action), Optional.empty());
      return;
    }
    Optional<Table> existing = stage.catalog().table(named, name, written.span());
    if (existing.isEmpty() && action == TargetStage.Action.TRUNCATE) {
      throw Scans.missingTable(stage, named, written);
    }
    TableName table = existing.map(Table::name).orElseGet(() -> newTable(name));
    requireUnrelated(table, existing);
    Optional<Sink.TableWrite> earlier = earlierWrite(table);
    if (earlier.isPresent()) {
      appendAfter(earlier.get(), action);
    } else if (existing.isEmpty()) {
      write(table, ownShape(), Sink.Preparation.CREATE, existing);
    } else {
      change(existing.get(), action);
    }
  }

  private static Sink.Preparation offline(TargetStage.Action action) {
    return switch (action) {
      case APPEND -> Sink.Preparation.CREATE_IF_MISSING;
      case CREATE -> Sink.Preparation.CREATE;
      case REPLACE -> Sink.Preparation.CREATE_IF_MISSING_AND_EMPTY;
      case TRUNCATE -> Sink.Preparation.EMPTY;
    };
  }

  private TableName newTable(TableName name) {
    return stage
        .catalog()
        .newTable(
            named,
            name,
            stage.input(input).fields().stream().map(Field::name).toList(),
            written.span());
  }

  private static Stream<Sink.TableWrite> tableWrites(Lowering stage) {
    return stage.flow().writes().stream()
        .filter(Sink.TableWrite.class::isInstance)
        .map(Sink.TableWrite.class::cast);
  }

  /** Two transactions of one run would wait for each other's locks. */
  private void requireUnrelated(TableName table, Optional<Table> existing) {
    String database = stage.catalog().identity(connection).database();
    tableWrites(stage)
        .filter(
            other ->
                !other.connection().equals(connection)
                    && stage.catalog().identity(other.connection()).database().equals(database))
        .filter(
            other ->
                other.table().equals(table)
                    || isReferencedBy(other.existing(), table)
                    || isReferencedBy(existing, other.table()))
        .findFirst()
        .ifPresent(
            other -> {
              throw new Problem(
                  written.span(),
                  "stage "
                      + Names.cite(other.origin().stage())
                      + " writes this table, or one tied to it by a foreign key, on connection "
                      + Names.cite(other.connection()),
                  "use one connection for both");
            });
  }

  private static boolean isReferencedBy(Optional<Table> parent, TableName child) {
    return parent.stream()
        .flatMap(table -> table.references().stream())
        .anyMatch(key -> key.from().equals(child));
  }

  private Optional<Sink.TableWrite> earlierWrite(TableName table) {
    return tableWrites(stage)
        .filter(other -> other.connection().equals(connection) && other.table().equals(table))
        .findFirst();
  }

  private void appendAfter(Sink.TableWrite earlier, TargetStage.Action action) {
    if (action != TargetStage.Action.APPEND) {
      throw new Problem(
          written.span(),
          "stage " + Names.cite(earlier.origin().stage()) + " writes this table too",
          "a later target can only append to it");
    }
    Optional<Table> kept =
        earlier.existing().filter(unused -> earlier.preparation() != Sink.Preparation.RECREATE);
    write(
        earlier.table(),
        kept.map(Table::columns).orElse(earlier.columns()),
        Sink.Preparation.KEEP,
        kept);
  }

  private void change(Table table, TargetStage.Action action) {
    if (action == TargetStage.Action.CREATE) {
      throw new Problem(
          written.span(),
          "table " + table.name() + " exists already",
          "use action: append, truncate or replace");
    }
    if (table.whyNotWritten().isPresent()) {
      throw new Problem(
          written.span(),
          table.name() + " cannot be written safely: " + table.whyNotWritten().get());
    }
    if (action == TargetStage.Action.APPEND) {
      write(table.name(), table.columns(), Sink.Preparation.KEEP, Optional.of(table));
      return;
    }
    boolean sameShape = describe(table.columns()).equals(describe(ownShape()));
    if (action == TargetStage.Action.REPLACE && !sameShape && table.attachments().isEmpty()) {
      write(newTable(table.name()), ownShape(), Sink.Preparation.RECREATE, Optional.of(table));
      return;
    }
    if (action == TargetStage.Action.REPLACE) {
      requireColumns(table);
    }

    if (table.whyNotEmptied().isPresent()) {
      throw new Problem(
          written.span(),
          table.name() + " cannot be emptied: " + table.whyNotEmptied().get(),
          "use action: append");
    }
    write(table.name(), table.columns(), Sink.Preparation.EMPTY, Optional.of(table));
  }

  private void requireColumns(Table table) {
    List<String> added =
        stage.input(input).fields().stream()
            .filter(
                field ->
                    field.role() == Field.Role.DATA
                        && Names.matches(field.name(), table.columns(), StoredColumn::name)
                            .isEmpty())
            .map(Field::name)
            .toList();
    if (!added.isEmpty()) {
      throw new Problem(
          written.span(),
          "table "
              + table.name()
              + " lacks "
              + Names.list(added)
              + ", and making it anew would lose "
              + String.join(", ", table.attachments()),
          "alter or drop the table yourself");
    }
  }

  private static List<String> describe(List<StoredColumn> columns) {
    return columns.stream().map(column -> Names.fold(column.name()) + " " + column.type()).toList();
  }

  /** The table that would hold the flow's rows as they are. */
  private List<StoredColumn> ownShape() {
    return stage.input(input).fields().stream()
        .map(
            field ->
                StoredColumn.plain(
                    field.name(), stage.catalog().storedType(connection, field.column().type())))
        .toList();
  }

  private void write(
      TableName table,
      List<StoredColumn> shape,
      Sink.Preparation preparation,
      Optional<Table> existing) {
    Fitting fitting =
        Fitting.of(
            stage,
            input,
            shape,
            "table " + table,
            written.span(),
            truncates,
            stage.catalog().limits(connection));
    Result result = fitting.result(fitting.rows().node(), stage.origin());
    stage.add(
        new Sink.TableWrite(
            result,
            connection,
            table,
            fitting.columns(),
            preparation,
            existing,
            stage.flow().rejectsOf(input)));
  }
}
