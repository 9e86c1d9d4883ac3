package dev.downstage.core.stage;

import dev.downstage.core.compute.Computation;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.expression.Syntax;
import dev.downstage.core.link.Field;
import dev.downstage.core.link.Link;
import dev.downstage.core.link.Lowering;
import dev.downstage.core.link.RowWork;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.yaml.Item;
import dev.downstage.core.yaml.Mapping;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Derives columns, for one output or several. A row that fails for any goes to none. */
record TransformerStage(Text input, List<Derivation> variables, List<Output> links)
    implements Stage {
  static final StageType TYPE =
      new StageType(
          "transformer",
          List.of("input", "variables", "columns", "where", "propagate", "outputs"),
          true,
          TransformerStage::read);

  /**
   * @param otherwise whether it gets only the rows that no earlier output did
   */
  record Output(
      String name,
      Optional<Syntax> where,
      boolean otherwise,
      List<Derivation> columns,
      boolean propagate) {
    static Output read(String name, Mapping keys, boolean propagates) {
      boolean propagate = keys.read("propagate", Item::truth).orElse(propagates);
      return new Output(
          name,
          keys.optional("where").map(unused -> Derivation.expression(keys, "where")),
          keys.read("otherwise", Item::truth).orElse(false),
          propagate && !keys.has("columns")
              ? List.of()
              : Derivation.readAll(keys.required("columns")),
          propagate);
    }
  }

  private static Stage read(Mapping keys) {
    List<Derivation> variables = keys.read("variables", Derivation::readAll).orElse(List.of());
    List<Output> links;
    if (keys.has("outputs")) {
      keys.forbid(List.of("columns", "where"), "belongs inside each of the outputs");
      boolean propagate = keys.read("propagate", Item::truth).orElse(false);
      links =
          keys.required("outputs")
              .mapping()
              .each(
                  (name, output) ->
                      Output.read(
                          Outputs.name(name),
                          output.mapping("where", "otherwise", "columns", "propagate"),
                          propagate));
    } else {
      links = List.of(Output.read(Lowering.MAIN, keys, false));
    }
    return new TransformerStage(keys.required("input").text(), variables, links);
  }

  @Override
  public List<Text> inputs() {
    return List.of(input);
  }

  @Override
  public List<String> outputs() {
    return links.stream().map(Output::name).toList();
  }

  @Override
  public void lower(Lowering stage) {
    record Lowered(String name, Scalar condition, List<Field> fields) {}
    RowWork work = stage.workOn(input);
    Computation row = work.row();
    variables.forEach(
        variable -> work.define(variable.name(), () -> variable.lower(work.binder())));
    Outputs outputs = new Outputs(work);
    List<Lowered> lowered = new ArrayList<>();
    for (Output link : links) {
      Scalar gets = outputs.test(link.name(), link.where(), link.otherwise());
      lowered.add(
          new Lowered(
              link.name(),
              gets,
              row.under(row.where(row.guard(), gets), () -> fields(link, work))));
    }
    Link good = work.finish();
    lowered.forEach(
        link ->
            stage.emit(
                link.name(),
                good.where(stage.originOf(link.name()), link.condition()).showing(link.fields())));
  }

  /** A derived column takes the place of a propagated one of its name; new ones come last. */
  private static List<Field> fields(Output link, RowWork work) {
    List<Field> passed = link.propagate() ? work.input().fields() : List.of();
    List<Field> fields = new ArrayList<>(passed);
    for (Derivation column : link.columns()) {
      Field derived = work.field(column.name(), () -> column.lower(work.binder()));
      int place = Names.find(column.name(), passed, Field::name).map(fields::indexOf).orElse(-1);
      if (place < 0) {
        fields.add(derived);
      } else {
        fields.set(place, derived);
      }
    }
    return fields;
  }
}
