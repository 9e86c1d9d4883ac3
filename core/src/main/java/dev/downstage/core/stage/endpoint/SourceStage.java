package dev.downstage.core.stage.endpoint;

import dev.downstage.core.algebra.Input;
import dev.downstage.core.catalog.FileShape;
import dev.downstage.core.compute.Computation;
import dev.downstage.core.compute.Conversions;
import dev.downstage.core.compute.FormattedTimes;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.link.Field;
import dev.downstage.core.link.Link;
import dev.downstage.core.link.Lowering;
import dev.downstage.core.link.Rejects;
import dev.downstage.core.link.RowWork;
import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.scalar.TextOperations;
import dev.downstage.core.sink.Sink;
import dev.downstage.core.stage.Sampling;
import dev.downstage.core.stage.Stage;
import dev.downstage.core.stage.StageType;
import dev.downstage.core.type.Declaration;
import dev.downstage.core.type.Type;
import dev.downstage.core.yaml.Item;
import dev.downstage.core.yaml.Mapping;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Reads a table, a query or a file.
 *
 * @param propagate whether the columns that are not declared are read too
 */
public record SourceStage(
    Endpoint endpoint, List<Declared> columns, boolean propagate, Optional<Sampling> sample)
    implements Terminal {
  public static final StageType TYPE =
      new StageType(
          "source",
          Stream.concat(
                  Stream.of(
                      "connection",
                      "table",
                      "sql",
                      "file",
                      "format",
                      "columns",
                      "propagate",
                      "sample"),
                  Endpoint.DELIMITED_KEYS.stream())
              .toList(),
          true,
          SourceStage::read);

  record Declared(Text name, Declaration declaration) {}

  private static Stage read(Mapping keys) {
    List<Declared> columns =
        keys.optional("columns")
            .map(
                item ->
                    item.mapping()
                        .each((name, type) -> new Declared(name, Declaration.parse(type.text()))))
            .orElse(List.of());
    return new SourceStage(
        Endpoint.read(keys, "table", "sql", "file"),
        columns,
        keys.read("propagate", Item::truth).orElse(true) || columns.isEmpty(),
        keys.read("sample", item -> Sampling.read(item.mapping().allowing(Sampling.KEYS))));
  }

  @Override
  public Terminal at(Endpoint other) {
    return new SourceStage(other, columns, propagate, sample);
  }

  @Override
  public List<Text> inputs() {
    return List.of();
  }

  @Override
  public void lower(Lowering stage) {
    Link stored = new Scans(stage, columns).of(endpoint);
    Optional<Input> input = stored.node().scanned();
    Optional<FileShape> file =
        input.filter(Input.OfFile.class::isInstance).map(each -> ((Input.OfFile) each).shape());
    stage.rejects().numberBy(file.map(unused -> stored.order().keys().get(0).column()));
    stage.rejects().resemble(stored);
    RowWork work = new RowWork(stage, stored, List.of());
    Map<Field, Declared> declared = new LinkedHashMap<>();
    List<Field> missing = new ArrayList<>();
    for (Declared column : columns) {
      stage
          .diagnostics()
          .attempt(() -> stored.field(column.name()))
          .ifPresentOrElse(
              field -> declared.put(field, column),
              () -> missing.add(Field.broken(column.name().value())));
    }
    List<Field> fields = new ArrayList<>();
    for (Field field : propagate ? stored.fields() : List.copyOf(declared.keySet())) {
      Optional<Declared> column = Optional.ofNullable(declared.get(field));
      Optional<FileShape.Reading> reading =
          file.filter(FileShape.Delimited.class::isInstance)
              .map(
                  shape ->
                      ((FileShape.Delimited) shape).readings().get(stored.fields().indexOf(field)));
      Text name =
          new Text(
              field.name(), column.map(each -> each.name().span()).orElse(stage.origin().span()));
      if (reading.filter(FileShape.Reading::spare).isEmpty()) {
        fields.add(
            work.field(
                name,
                () -> convert(work, field.value(), reading, column.map(Declared::declaration))));
      }
    }
    fields.addAll(missing);
    Link all = work.computed();
    file.ifPresent(
        unused ->
            stage.add(
                Rejects.tally(
                    all.node(), stage.origin(), stage.origin().stage(), Sink.Count.READ)));
    Link good = stage.rejects().route(all, work.row().failures()).showing(fields);
    sample.ifPresentOrElse(sampling -> sampling.emit(good, stage), () -> stage.emit(good));
  }

  private static Scalar convert(
      RowWork work,
      Scalar stored,
      Optional<FileShape.Reading> reading,
      Optional<Declaration> declared) {
    Conversions conversions = work.conversions();
    Scalar value =
        reading.map(how -> fromText(work, stored, how, declared.isPresent())).orElse(stored);
    if (declared.isEmpty()) {
      return value;
    }
    // Declaring a precision for a decimal that has none says what it holds, and never rounds.
    boolean settles =
        value.type().is(Type.Kind.UNDECLARED_DECIMAL)
            && declared.get().type() instanceof Type.Decimal;
    return conversions.assign(
        settles ? conversions.settle(value, (Type.Decimal) declared.get().type()) : value,
        declared.get());
  }

  private static Scalar fromText(
      RowWork work, Scalar field, FileShape.Reading reading, boolean declared) {
    Type type = reading.type();
    if (type.is(Type.Kind.TEXT) || type.is(Type.Kind.NULL)) {
      return type.is(Type.Kind.TEXT) ? field : Scalars.nullOf(type);
    }
    Computation row = work.row();
    String name = ((Scalar.Reference) field).column().name();
    // Programs that quote every field write "" where there is no number or date.
    Scalar text =
        row.named(
            name + "_text",
            row.apply(LogicOperations.NULL_IF, Type.STRING, field, Scalars.text("")));
    if (reading.format().isPresent()) {
      return FormattedTimes.parse(
          row, text, reading.format().get(), type.isTimestamp() ? Type.TIMESTAMP : type);
    }
    // The marks are swapped, so that a point that groups thousands is invalid and not a fraction.
    Scalar standard =
        reading.decimalComma()
            ? row.apply(
                TextOperations.TRANSLATE, Type.STRING, text, Scalars.text(",."), Scalars.text(".,"))
            : text;
    return !declared && type instanceof Type.Decimal decimal
        ? work.conversions().parseExactly(standard, decimal)
        : work.conversions().assign(standard, type);
  }
}
