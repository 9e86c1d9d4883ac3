package dev.downstage.core.stage.check;

import dev.downstage.core.algebra.Origin;
import dev.downstage.core.catalog.Shape;
import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.catalog.Table;
import dev.downstage.core.catalog.TableName;
import dev.downstage.core.compute.Computation;
import dev.downstage.core.compute.Conversions;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.expression.Syntax;
import dev.downstage.core.link.Field;
import dev.downstage.core.link.Link;
import dev.downstage.core.link.Lowering;
import dev.downstage.core.link.Rejects;
import dev.downstage.core.link.RowWork;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.sink.Destination;
import dev.downstage.core.stage.endpoint.Endpoint;
import dev.downstage.core.stage.endpoint.Scans;
import dev.downstage.core.type.Declaration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Lowers the checks that a user has listed. Whatever their order, types are checked first, and
 * repeated keys last.
 */
public record DeclaredChecks(Checking checking, List<Check> checks) {
  private <T extends Check> List<T> all(Class<T> kind) {
    return checks.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  private Lowering stage() {
    return checking.stage();
  }

  private Field field(Text name) {
    return checking.work().input().field(name);
  }

  private static String about(Field field) {
    return "column " + Names.cite(field.name());
  }

  /** Converts the columns whose types are checked. */
  public void checkTypes() {
    List<Field> fields = new ArrayList<>(checking.work().input().fields());
    for (Check.Typed typed : all(Check.Typed.class)) {
      stage()
          .diagnostics()
          .check(
              () -> {
                Field field = Names.require("column", typed.column().name(), fields, Field::name);
                fields.set(
                    fields.indexOf(field),
                    checking.convert(
                        typed.label().subject(about(field)),
                        field,
                        Scalars.TRUE,
                        true,
                        () ->
                            checking
                                .work()
                                .conversions()
                                .assign(field.value(), typed.column().declaration())));
              });
    }
    if (!all(Check.Typed.class).isEmpty()) {
      checking.show(fields);
    }
  }

  /**
   * @param applies true on the rows that are held to them
   */
  public void checkRows(Scalar applies) {
    for (Check check : checks) {
      stage()
          .diagnostics()
          .check(
              () -> {
                if (check instanceof Check.Required required) {
                  require(required, applies);
                } else if (check instanceof Check.Condition condition) {
                  test(condition, applies);
                }
              });
    }
  }

  private void require(Check.Required required, Scalar applies) {
    Field field = field(required.column());
    checking.check(
        required.label().subject(about(field)),
        List.of(field.column()),
        applies,
        () ->
            checking
                .work()
                .conversions()
                .assign(field.value(), new Declaration(field.column().type(), false)));
  }

  private void test(Check.Condition check, Scalar applies) {
    RowWork work = checking.work();
    List<Column> reads =
        check
            .condition()
            .parts()
            .filter(Syntax.Name.class::isInstance)
            .flatMap(
                name ->
                    Names.matches(
                        ((Syntax.Name) name).name().value(), work.input().fields(), Field::name)
                        .stream())
            .map(Field::column)
            .distinct()
            .toList();
    checking.check(
        check.label().subject(check.subject()),
        reads,
        applies,
        () -> {
          Scalar holds = work.row().share(work.binder().condition(check.condition()));
          work.row()
              .fail(Scalars.not(holds), check.code(), check.reason(), Rejects.sampleOf(reads));
          return holds;
        });
  }

  /**
   * @param own the table that the stage writes, if it writes one
   */
  public void checkReferences(Scalar applies, Optional<Destination> own) {
    all(Check.Reference.class)
        .forEach(reference -> stage().diagnostics().check(() -> refer(reference, applies, own)));
  }

  private void refer(Check.Reference check, Scalar applies, Optional<Destination> own) {
    List<Field> fields = stage().diagnostics().each(check.keys(), key -> field(key.column()));
    List<Column> columns =
        fields.stream().map(field -> ((Scalar.Reference) field.value()).column()).toList();
    Optional<Link> other =
        check.link().map(stage()::input).or(() -> tableRows(check, columns, own));
    Computation.Subject subject =
        check
            .label()
            .subject(
                KeyChecks.describe(
                    check.wanted() ? "foreign key" : "key",
                    fields.stream().map(Field::name).toList()));
    String place =
        check
            .link()
            .or(check::table)
            .map(name -> stage().parameters().fill(name).value())
            .orElseGet(() -> own.orElseThrow().table().table());
    other.ifPresent(
        rows -> {
          List<Column> otherKeys =
              stage().diagnostics().each(check.keys(), key -> rows.field(key.name()).column());
          KeyChecks keys = new KeyChecks(checking, applies);
          if (check.wanted()) {
            keys.requireIn(subject, columns, place, rows, otherKeys);
          } else {
            keys.requireNew(subject, columns, place, rows, otherKeys);
          }
        });
  }

  /** Empty for the target's own table, if that has no rows yet. */
  private Optional<Link> tableRows(
      Check.Reference check, List<Column> columns, Optional<Destination> own) {
    if (check.table().isEmpty() && own.isPresent() && !check.wanted()) {
      return own.get().kept().map(table -> scan(own.get().connection(), table, true));
    }
    Optional<String> named =
        check
            .connection()
            .map(name -> Endpoint.connection(name, stage()))
            .or(() -> own.map(Destination::connection));
    if (check.table().isEmpty() || named.isEmpty()) {
      throw new Problem(
          check.label().span(),
          "this check does not say where to look for the key",
          "write it like {keys: [id], input: other}, or give a connection and a table");
    }
    String connection = named.get();
    Text written = stage().parameters().fill(check.table().get());
    TableName name = TableName.parse(written);
    List<StoredColumn> assumed =
        IntStream.range(0, columns.size())
            .mapToObj(
                index ->
                    StoredColumn.plain(
                        check.keys().get(index).name().value(), columns.get(index).type()))
            .toList();
    Table table =
        stage().catalog().offline()
            ? Table.assumed(name, new Shape(assumed, List.of()))
            : stage()
                .catalog()
                .table(connection, name, written.span())
                .orElseThrow(() -> Scans.missingTable(stage(), connection, written));
    return Optional.of(scan(connection, table, own.map(Destination::connection).equals(named)));
  }

  /** A target's rows go to its database anyway, so it is there that they meet its tables. */
  private Link scan(String connection, Table table, boolean isTargets) {
    if (isTargets) {
      checking.sheet().moveTo(connection);
    }
    Origin origin = stage().originOf(table.name().table());
    return Scans.of(isTargets ? origin.at(connection) : origin, connection, table);
  }

  public void checkUniqueness(Scalar applies) {
    for (Check.Unique unique : all(Check.Unique.class)) {
      stage()
          .diagnostics()
          .check(
              () -> {
                List<Field> fields = stage().diagnostics().each(unique.columns(), this::field);
                new KeyChecks(checking, applies)
                    .requireUnique(
                        unique
                            .label()
                            .subject(
                                KeyChecks.describe(
                                    "key", fields.stream().map(Field::name).toList())),
                        fields.stream().map(this::settled).toList());
              });
    }
  }

  private Column settled(Field field) {
    return checking
        .sheet()
        .compute(field.name(), row -> new Conversions(row).settle(field.value()));
  }
}
