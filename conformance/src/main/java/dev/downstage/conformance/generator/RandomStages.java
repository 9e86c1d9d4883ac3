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

  /** Adds one stage, and before a join or a funnel perhaps one that fits an input to it. */
  void addAny() {
    List<Consumer<Port>> kinds =
        List.of(
            this::aggregator,
            this::copy,
            this::filter,
            this::funnel,
            this::join,
            this::lookup,
            this::removeDuplicates,
            this::sort,
            this::transformer);
    dice.pick(kinds).accept(draft.choose());
  }

  private static Keys stage(String type, Port input) {
    return Keys.ofStage(type).with("input", input.name());
  }

  private void aggregator(Port input) {
    RandomExpressions expressions = new RandomExpressions(dice, temper, input);
    List<Port.Field> keys = dice.oneIn(4) ? List.of() : dice.some(input.definite(), 2);
    List<Port.Field> added = newFields(input);
    Map<String, Object> columns = new LinkedHashMap<>();
    for (Port.Field field : added) {
      // Doubles of mixed signs cancel, which would blow up the rounding that sites may differ by.
      String statistic =
          switch (field.family()) {
            case INTEGER -> dice.pick("Count()", "Count(?)", "Sum(?)", "Max(?)", "Div(6, Sum(?))");
            case DECIMAL -> dice.pick("Sum(?)", "Avg(?)", "Min(?)", "Max(?)");
            case ROUNDED -> dice.pick("Sum(Abs(?))", "Avg(Abs(?))");
            default -> dice.pick("Min(?)", "Max(?)");
          };
      columns.put(field.name(), statistic.replace("?", expressions.of(field.family())));
    }
    String name = draft.newName("aggregator");
    draft.addFallible(
        name,
        stage("aggregator", input).with("group_by", Port.names(keys)).with("columns", columns),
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
    draft.add(name, stage("copy", input).with("columns", columns));
    draft.offer(input.into(name, fields));
  }

  private void filter(Port input) {
    RandomExpressions expressions = new RandomExpressions(dice, temper, input);
    String name = draft.newName("filter");
    Keys keys = stage("filter", input);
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
    draft.add(name, kind.equals("sort") ? keys.with("by", order(first)) : keys);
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
        Keys.ofStage("join")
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
      references.add(
          new Keys()
              .with("input", reference.name())
              .with("keys", keys)
              .with("columns", columns)
              .with("on_miss", onMiss)
              .with("nulls_match", dice.oneIn(3))
              .map());
    }
    String name = draft.newName("lookup");
    Keys keys = stage("lookup", input).with("references", references);
    draft.add(name, rejects ? keys : keys.with("on_error", "drop"));
    draft.offer(input.into(name, fields));
    if (rejects) {
      draft.offer(input.rejectedBy(name));
    }
  }

  private void removeDuplicates(Port input) {
    String name = draft.newName("remove_duplicates");
    draft.add(
        name,
        stage("remove_duplicates", input)
            .with("keys", Port.names(dice.some(input.definite(), 2)))
            .with("keep", dice.pick("first", "last")));
    draft.offer(input.into(name, input.fields()));
  }

  private void sort(Port input) {
    String name = draft.newName("sort");
    draft.add(name, stage("sort", input).with("by", order(input)));
    draft.offer(input.into(name, input.fields()));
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
        stage("transformer", input).with("variables", variables).with("outputs", outputs),
        input);
  }

  /** The input made to have exactly these columns, for the next stage to read. */
  private Port derive(Port input, List<Port.Field> fields) {
    String name = draft.newName("transformer");
    draft.addFallible(
        name, stage("transformer", input).with("columns", derivations(input, fields)), input);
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

  private List<String> order(Port input) {
    return dice.some(input.definite(), 2).stream()
        .map(key -> key.name() + dice.pick("", " desc", " nulls last", " desc nulls first"))
        .toList();
  }
}
