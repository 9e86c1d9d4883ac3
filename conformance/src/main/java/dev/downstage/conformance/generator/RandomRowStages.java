package dev.downstage.conformance.generator;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Adds the stages that pick, number, make or reshape rows. */
record RandomRowStages(Dice dice, Temper temper, Draft draft) {
  List<Consumer<Port>> kinds() {
    return List.of(
        this::checksum,
        this::generator,
        this::head,
        this::horizontalPivot,
        this::modify,
        this::rank,
        this::sample,
        this::surrogateKey,
        this::switchStage,
        this::validate,
        this::verticalPivot);
  }

  private void adding(String type, Port input, Keys keys, List<Port.Field> added) {
    String name = draft.newName(type);
    draft.add(name, Keys.ofStage(type, input).and(keys));
    draft.offer(input.into(name, Port.concat(input.fields(), added)));
  }

  private void checksum(Port input) {
    Port.Field sum = draft.newField(Family.TEXT);
    List<Port.Field> hashed =
        dice.some(input.definite(), 3).stream()
            .filter(field -> field.family() != Family.REAL || !temper.pushable())
            .toList();
    if (!hashed.isEmpty()) {
      adding(
          "checksum",
          input,
          new Keys().with("columns", Port.names(hashed)).with("column", sum.name()),
          List.of(sum));
    }
  }

  private void generator(Port input) {
    List<Port.Field> fields =
        Stream.of(Family.INTEGER, Family.TEXT, Family.DATE).map(draft::newField).toList();
    Keys columns =
        new Keys()
            .with(
                fields.get(0).name(),
                new Keys()
                    .with("type", "int32")
                    .with("start", dice.between(-2, 0))
                    .with("limit", dice.between(1, 5))
                    .with("random", dice.oneIn(2))
                    .map())
            .with(fields.get(1).name(), Map.of("values", List.of("a", "B", "é")))
            .with(
                fields.get(2).name(),
                new Keys().with("type", "date").with("step", dice.between(1, 400)).map());
    Keys keys = new Keys().with("columns", columns.map());
    adding("column_generator", input, keys, fields);
    if (dice.oneIn(3)) {
      String name = draft.newName("row_generator");
      int rows = dice.between(0, 8);
      draft.add(name, Keys.ofStage("row_generator").with("rows", rows).and(keys));
      draft.offer(new Port(name, fields, rows));
    }
  }

  private void head(Port input) {
    Keys keys = new Keys().with("rows", dice.between(1, 4));
    if (dice.oneIn(2)) {
      adding("tail", input, keys, List.of());
    } else {
      adding(
          "head",
          input,
          keys.with("skip", dice.between(0, 1)).with("period", dice.between(1, 2)),
          List.of());
    }
  }

  private void horizontalPivot(Port input) {
    Family family = dice.pick(input.definite()).family();
    List<Port.Field> listed = dice.some(input.fieldsOf(family), 3);
    Port.Field index = draft.newField(Family.INTEGER);
    Port.Field value = draft.newField(family);
    String name = draft.newName("pivot");
    draft.add(
        name,
        Keys.ofStage("pivot", input)
            .with("columns", Map.of(value.name(), Port.names(listed)))
            .with("index", index.name()));
    List<Port.Field> others =
        input.fields().stream().filter(field -> !listed.contains(field)).toList();
    draft.offer(
        new Port(
            name, Port.concat(others, List.of(index, value)), input.mostRows() * listed.size()));
  }

  private void validate(Port input) {
    Port.Field key = dice.pick(input.definite());
    Port other = draft.choose();
    List<Object> checks =
        new ArrayList<>(
            List.of(
                Map.of("required", Port.names(dice.some(input.definite(), 2))),
                Map.of("unique", Port.names(dice.some(input.definite(), 2))),
                Map.of("expression", new RandomExpressions(dice, temper, input).condition())));
    List<Port.Field> alike = other.fieldsOf(key.family());
    Object reference =
        alike.isEmpty()
            ? checks.get(0)
            : Map.of(
                dice.pick("foreign_key", "new_key"),
                new Keys()
                    .with("keys", Map.of(dice.pick(alike).name(), key.name()))
                    .with("input", other.name())
                    .map());
    String name = draft.newName("validate");
    draft.addFallible(
        name,
        Keys.ofStage("validate", input)
            .with(
                "checks",
                Stream.concat(dice.some(checks, 2).stream(), Stream.of(reference)).toList()),
        input);
    draft.offer(input.into(name, input.fields()));
    if (alike.isEmpty()) {
      draft.offer(other);
    }
  }

  private void verticalPivot(Port input) {
    Port.Field key = dice.pick(input.definite());
    Port.Field listed = dice.pick(input.definite());
    String statistic = dice.pick("min", "max", "first", "last");
    String name = draft.newName("pivot");
    draft.add(
        name,
        Keys.ofStage("pivot", input)
            .with("kind", "vertical")
            .with("group_by", List.of(key.name()))
            .with("columns", List.of(listed.name()))
            .with("size", 2)
            .with("statistics", Map.of(listed.name(), List.of(statistic))));
    List<Port.Field> made =
        Stream.of("1", "2", statistic)
            .map(suffix -> new Port.Field(listed.name() + "_" + suffix, listed.family()))
            .toList();
    draft.offer(input.into(name, Port.concat(List.of(key), made)));
  }

  private void modify(Port input) {
    Port.Field old = dice.pick(input.definite());
    Port.Field renamed = draft.newField(old.family());
    String name = draft.newName("modify");
    Map<String, String> change = Map.of(old.name(), dice.pick(old.family().constants));
    draft.addFallible(
        name,
        Keys.ofStage("modify", input)
            .with(
                "steps",
                List.of(
                    Map.of(dice.pick("handle_null", "make_null"), change),
                    Map.of("rename", Map.of(renamed.name(), old.name())))),
        input);
    draft.offer(
        input.into(name, Edits.replacing(input.fields(), input.fields().indexOf(old), renamed)));
  }

  private void rank(Port input) {
    Port.Field rank = draft.newField(Family.INTEGER);
    Keys keys =
        new Keys()
            .with(
                "group_by", dice.oneIn(2) ? List.of() : Port.names(dice.some(input.definite(), 1)))
            .with("by", dice.order(input))
            .with("kind", dice.pick("rank", "dense_rank", "row_number"))
            .with("column", rank.name());
    adding("rank", input, dice.oneIn(2) ? keys : keys.with("top", 2), List.of(rank));
  }

  private void sample(Port input) {
    Keys seeded = new Keys().with("seed", dice.between(0, 99));
    adding(
        "sample",
        input,
        dice.pick(
            List.of(
                seeded.with("percent", 70), seeded.with("rows", 3), new Keys().with("period", 2))),
        List.of());
  }

  private void surrogateKey(Port input) {
    Port.Field key = draft.newField(Family.INTEGER);
    String name = draft.newName("surrogate_key");
    draft.add(name, Keys.ofStage("surrogate_key", input).with("column", key.name()));
    draft.offer(input.into(name, Port.concat(List.of(key), input.fields())));
  }

  private void switchStage(Port input) {
    String name = draft.newName("switch");
    draft.addFallible(
        name,
        Keys.ofStage("switch", input)
            .with("selector", new RandomExpressions(dice, temper, input).of(Family.INTEGER))
            .with("outputs", new Keys().with("one", List.of(0, 2)).with("two", List.of(1, 3)).map())
            .with("discard", List.of(-1)),
        input);
    draft.offer(input.into(name + ".one", input.fields()));
    draft.offer(input.into(name + ".two", input.fields()));
  }
}
