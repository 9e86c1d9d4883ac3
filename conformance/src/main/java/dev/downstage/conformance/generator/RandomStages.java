package dev.downstage.conformance.generator;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Adds stages with random options to a draft. A new kind of stage is one more method. */
record RandomStages(Dice dice, Temper temper, Draft draft) {
  /** Past this many rows a link is joined to nothing more, or joins would multiply without end. */
  private static final int MOST_ROWS = 600;

  private static final int MOST_IN_A_TABLE = 8;

  /** Adds one stage, and perhaps one that goes with it. */
  void addAny() {
    List<Consumer<Port>> usual =
        List.of(
            this::aggregator,
            this::copy,
            this::filter,
            this::funnel,
            this::join,
            this::lookup,
            this::removeDuplicates,
            this::sort,
            this::transformer,
            new RandomState(dice, temper, draft)::transformer);
    List<Consumer<Port>> rare = new ArrayList<>(new RandomRowStages(dice, temper, draft).kinds());
    rare.addAll(List.of(this::changes, this::merge));
    dice.pick(dice.oneIn(3) ? rare : usual).accept(draft.choose());
  }

  /** Now and then, another way to compare the stage's text keys. */
  private Keys comparing(Keys stage) {
    if (!temper.pushable() && dice.oneIn(3)) {
      return stage.with("locale", dice.pick("sv", "de"));
    }
    return dice.oneIn(4) ? stage.with("ignore_case", true) : stage;
  }

  private void changes(Port before) {
    List<Port.Field> fields = before.definite();
    Port after = derive(before, fields);
    Port.Field code = draft.newField(Family.INTEGER);
    Keys shared =
        new Keys()
            .with("before", before.name())
            .with("keys", Port.names(dice.some(fields, 2)))
            .with("code_column", code.name());
    String capture = draft.newName("change_capture");
    draft.add(
        capture,
        Keys.ofStage("change_capture")
            .and(shared)
            .with("after", after.name())
            .with("keep", dice.some(List.of("copy", "insert", "delete", "edit"), 4)));
    Port changes = draft.offer(new Port(capture, Edits.with(fields, code), 2 * before.mostRows()));
    if (dice.oneIn(2)) {
      String apply = draft.newName("change_apply");
      draft.add(
          apply,
          Keys.ofStage("change_apply").and(shared).with("changes", draft.read(changes).name()));
      draft.offer(new Port(apply, before.fields(), 3 * before.mostRows()));
    }
  }

  private void merge(Port master) {
    List<Port.Field> keys = dice.some(master.definite(), 2);
    Port other = draft.choose();
    List<Port.Field> added = newFields(other);
    Port update = derive(other, Port.concat(keys, added));
    String name = draft.newName("merge");
    draft.add(
        name,
        Keys.ofStage("merge")
            .with("inputs", List.of(master.name(), update.name()))
            .with("keys", Port.names(keys))
            .with("unmatched", dice.pick("keep", "drop"))
            .with("nulls_match", dice.oneIn(3)));
    draft.offer(
        new Port(name, Port.concat(master.fields(), added), master.mostRows() + update.mostRows()));
    draft.offer(update.into(name + ".rejects_" + update.name(), update.fields()));
  }

  private void aggregator(Port input) {
    RandomExpressions expressions = new RandomExpressions(dice, temper, input);
    List<Port.Field> keys = dice.oneIn(4) ? List.of() : dice.some(input.definite(), 2);
    List<Port.Field> added = newFields(input);
    Map<String, Object> columns = new LinkedHashMap<>();
    added.forEach(
        field ->
            columns.put(
                field.name(), new RandomStatistics(dice, expressions).column(field.family())));
    String name = draft.newName("aggregator");
    draft.addFallible(
        name,
        comparing(Keys.ofStage("aggregator", input))
            .with("group_by", Port.names(keys))
            .with("columns", columns),
        input);
    draft.offer(new Port(name, Port.concat(keys, added), Math.max(1, input.mostRows())));
  }

  private void copy(Port input) {
    Map<String, Object> columns = new LinkedHashMap<>();
    List<Port.Field> fields = new ArrayList<>();
    for (Port.Field old : dice.some(input.definite(), 4)) {
      Port.Field field = dice.oneIn(2) ? old : draft.newField(old.family());
      columns.put(field.name(), old.name());
      fields.add(field);
    }
    String name = draft.newName("copy");
    draft.add(name, Keys.ofStage("copy", input).with("columns", columns));
    draft.offer(input.into(name, fields));
  }

  private void filter(Port input) {
    RandomExpressions expressions = new RandomExpressions(dice, temper, input);
    String name = draft.newName("filter");
    Keys keys = Keys.ofStage("filter", input);
    if (dice.oneIn(2)) {
      draft.addFallible(name, keys.with("where", expressions.condition()), input);
      draft.offer(input.into(name, input.fields()));
      return;
    }
    Map<String, Object> outputs = new LinkedHashMap<>();
    for (String output : List.of("one", "two")) {
      outputs.put(output, expressions.condition());
      draft.offer(input.into(name + "." + output, input.fields()));
    }
    draft.addFallible(
        name, keys.with("outputs", outputs).with("first_match", dice.oneIn(2)), input);
  }

  private void funnel(Port first) {
    Port other = draft.choose();
    Port second = other.fields().equals(first.fields()) ? other : derive(other, first.fields());
    String kind = dice.pick("continuous", "sequence", "sort");
    Keys keys =
        Keys.ofStage("funnel")
            .with("inputs", List.of(first.name(), second.name()))
            .with("kind", kind);
    String name = draft.newName("funnel");
    draft.add(name, kind.equals("sort") ? keys.with("by", dice.order(first)) : keys);
    draft.offer(new Port(name, first.fields(), first.mostRows() + second.mostRows()));
  }

  /** The right input is derived, so that its names are new and its keys may be computed. */
  private void join(Port left) {
    int room = MOST_ROWS / Math.max(1, left.mostRows());
    if (room < MOST_IN_A_TABLE) {
      lookup(left);
      return;
    }
    List<Port.Field> leftKeys = dice.some(left.definite(), 2);
    List<Port.Field> rightKeys =
        leftKeys.stream().map(key -> dice.oneIn(2) ? key : draft.newField(key.family())).toList();
    Port other = draft.chooseWithin(room);
    Port right = derive(other, Port.concat(rightKeys, newFields(other)));
    List<List<String>> pairs = new ArrayList<>();
    leftKeys.forEach(key -> pairs.add(List.of(key.name(), rightKeys.get(pairs.size()).name())));
    String name = draft.newName("join");
    draft.add(
        name,
        comparing(Keys.ofStage("join"))
            .with("inputs", List.of(left.name(), right.name()))
            .with("kind", dice.pick("inner", "left", "right", "full"))
            .with("keys", pairs)
            .with("nulls_match", dice.oneIn(3)));
    draft.offer(
        new Port(
            name,
            Port.concat(left.fields(), right.fields()).stream().distinct().toList(),
            (left.mostRows() + 1) * (right.mostRows() + 1)));
  }

  private void lookup(Port input) {
    boolean rejects = dice.oneIn(2);
    int mostRows = Math.max(1, input.mostRows());
    List<Port.Field> fields = new ArrayList<>(input.fields());
    List<Object> references = new ArrayList<>();
    for (int left = dice.between(1, 2); left > 0; left--) {
      Port reference = draft.choose();
      RandomExpressions expressions = new RandomExpressions(dice, temper, input.into("", fields));
      Map<String, Object> keys = new LinkedHashMap<>();
      dice.some(reference.definite(), dice.between(1, 2))
          .forEach(key -> keys.put(key.name(), expressions.of(key.family())));
      Map<String, Object> columns = new LinkedHashMap<>();
      for (Port.Field old : dice.some(reference.fields(), 2)) {
        Port.Field field = draft.newField(old.family());
        columns.put(field.name(), old.name());
        fields.add(field);
      }
      String onMiss =
          temper.strict() && dice.oneIn(4)
              ? "fail"
              : dice.pick("continue", rejects ? "reject" : "drop");
      boolean all = dice.oneIn(4) && mostRows * reference.mostRows() <= MOST_ROWS;
      mostRows *= all ? Math.max(1, reference.mostRows()) : 1;
      Keys options =
          new Keys()
              .with("input", reference.name())
              .with("keys", keys)
              .with("columns", columns)
              .with("on_miss", onMiss)
              .with("nulls_match", dice.oneIn(3))
              .with("ignore_case", dice.oneIn(5))
              .with("match", all ? "all" : dice.pick("first", "last"));
      if (dice.oneIn(4)) {
        Port.Field bounded = dice.pick(reference.definite());
        options =
            options.with(
                "ranges",
                Map.of(
                    bounded.name(),
                    Map.of(
                        dice.pick("at_least", "above", "at_most", "below"),
                        expressions.of(bounded.family()))));
      }
      if (dice.oneIn(4)) {
        options =
            options
                .with("condition", expressions.condition())
                .with("on_unmet", dice.pick("continue", rejects ? "reject" : "drop"));
      }
      references.add(options.map());
    }
    String name = draft.newName("lookup");
    Keys keys = Keys.ofStage("lookup", input).with("references", references);
    draft.add(name, rejects ? keys : keys.with("on_error", "drop"));
    draft.offer(new Port(name, fields, mostRows));
    if (rejects) {
      draft.offer(new Port(name, input.fields(), mostRows).rejectedBy(name));
    }
  }

  private void removeDuplicates(Port input) {
    String name = draft.newName("remove_duplicates");
    draft.add(
        name,
        comparing(Keys.ofStage("remove_duplicates", input))
            .with("keys", Port.names(dice.some(input.definite(), 2)))
            .with("keep", dice.pick("first", "last")));
    draft.offer(input.into(name, input.fields()));
  }

  private void sort(Port input) {
    String name = draft.newName("sort");
    Keys keys =
        comparing(Keys.ofStage("sort", input))
            .with("by", dice.order(input))
            .with("ebcdic", dice.oneIn(6))
            .with("stable", !dice.oneIn(4))
            .with("unique", dice.oneIn(6));
    List<Port.Field> added = dice.oneIn(3) ? List.of(draft.newField(Family.INTEGER)) : List.of();
    draft.add(name, added.isEmpty() ? keys : keys.with("key_change", added.get(0).name()));
    draft.offer(input.into(name, Port.concat(input.fields(), added)));
  }

  private void transformer(Port input) {
    Port scope = input;
    Map<String, Object> variables = new LinkedHashMap<>();
    for (Port.Field variable : newFields(input)) {
      variables.put(
          variable.name(),
          new RandomExpressions(dice, temper, scope).derivation(variable.family()));
      scope = input.into(input.name(), Port.concat(scope.fields(), List.of(variable)));
    }
    String name = draft.newName("transformer");
    Map<String, Object> outputs = new LinkedHashMap<>();
    for (String output : dice.some(List.of("one", "two"), 2)) {
      List<Port.Field> added = newFields(input);
      boolean propagate = dice.oneIn(2);
      Keys keys =
          new Keys()
              .with("columns", derivations(scope, added))
              .with("propagate", propagate)
              .with("otherwise", dice.oneIn(3));
      Keys chosen =
          dice.oneIn(2)
              ? keys
              : keys.with("where", new RandomExpressions(dice, temper, scope).condition());
      outputs.put(output, chosen.map());
      draft.offer(
          input.into(name + "." + output, propagate ? Port.concat(input.fields(), added) : added));
    }
    draft.addFallible(
        name,
        Keys.ofStage("transformer", input).with("variables", variables).with("outputs", outputs),
        input);
  }

  /** The input made to have exactly these columns, for the next stage to read. */
  private Port derive(Port input, List<Port.Field> fields) {
    String name = draft.newName("transformer");
    draft.addFallible(
        name,
        Keys.ofStage("transformer", input).with("columns", derivations(input, fields)),
        input);
    return draft.read(draft.offer(input.into(name, fields)));
  }

  private Map<String, Object> derivations(Port scope, List<Port.Field> fields) {
    RandomExpressions expressions = new RandomExpressions(dice, temper, scope);
    Map<String, Object> columns = new LinkedHashMap<>();
    fields.forEach(field -> columns.put(field.name(), expressions.derivation(field.family())));
    return columns;
  }

  /** Mostly of families that the input has, so that their values can come from its rows. */
  private List<Port.Field> newFields(Port input) {
    List<Port.Field> fields = new ArrayList<>();
    for (int left = dice.between(1, 3); left > 0; left--) {
      Family family = dice.oneIn(3) ? dice.family() : dice.pick(input.definite()).family();
      fields.add(draft.newField(!fields.isEmpty() && dice.oneIn(10) ? Family.ROUNDED : family));
    }
    return fields;
  }
}
