package dev.downstage.sql.mariadb;

import dev.downstage.core.algebra.Lookups;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.scalar.TextOperations;
import dev.downstage.sql.dialect.Forms;
import dev.downstage.sql.dialect.Refusal;
import dev.downstage.sql.tree.Sql;
import dev.downstage.sql.tree.Template;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Text in MariaDB. */
final class MariaDbText {
  /** A byte that UTF-8 never has. */
  private static final Sql SPARE = Sql.token("x'FF'");

  /** Each takes a frame of the server's small stack. */
  private static final int MOST_REPLACEMENTS = 280;

  private MariaDbText() {}

  static void add(Forms forms) {
    forms.add(TextOperations.CONCATENATE, (call, in) -> Sql.of("concat({0})", Sql.list(in)));
    forms.add(TextOperations.LENGTH, "char_length({0})");
    forms.add(TextOperations.SUBSTRING, "substr({0}, {1}, {2})");
    forms.add(TextOperations.RIGHT, "right({0}, {1})");
    forms.add(TextOperations.POSITION, "instr({0}, {1})");
    // replace() looks at its last operand only if it finds something to replace.
    forms.add(
        TextOperations.REPLACE,
        (call, in) ->
            Template.fill(
                call.operands().get(2).nullable()
                    ? "CASE WHEN {2} IS NOT NULL THEN replace({0}, {1}, {2}) END"
                    : "replace({0}, {1}, {2})",
                in));
    forms.add(TextOperations.REPEAT, "repeat({0}, {1})");
    forms.add(TextOperations.MD5, "md5({0})");
    forms.add(TextOperations.REVERSE, "reverse({0})");
    forms.infix(TextOperations.LIKE, "LIKE", Sql.Binding.COMPARISON);
    // The older collations do not know the case of a third of the letters.
    Map.of(TextOperations.UPPER, "upper", TextOperations.LOWER, "lower")
        .forEach(
            (operation, name) ->
                forms.add(
                    operation,
                    "("
                        + name
                        + "({0} COLLATE utf8mb4_uca1400_as_cs) COLLATE "
                        + MariaDbDialect.COLLATION
                        + ")"));
    forms.add(TextOperations.SPAN, "char_length(substring_index({0}, {1}, {2}))");
    // Counting from the end would split aaa at another aa.
    forms.add(
        TextOperations.FIELD,
        "substr(substring_index({0}, {1}, {2}), char_length(substring_index({0}, {1}, {2} - 1)) +"
            + " sign({2} - 1) * char_length({1}) + 1)");
    forms.add(TextOperations.TRIM_START, (call, in) -> trim("LEADING", call, in));
    forms.add(TextOperations.TRIM_END, (call, in) -> trim("TRAILING", call, in));
    forms.add(TextOperations.TRIM_BOTH, (call, in) -> trim("BOTH", call, in));
    forms.add(TextOperations.TRANSLATE, MariaDbText::translate);
  }

  /** trim() takes its characters for one string, and not for a set. */
  private static Sql trim(String side, Scalar.Call call, List<Sql> in) {
    if (Scalars.valueOf(call.operands().get(1))
        .filter(set -> TextOperations.length((String) set) < 2)
        .isPresent()) {
      return Sql.of("trim(" + side + " {1} FROM {0})", in.get(0), in.get(1));
    }
    Sql set = MariaDbPatterns.oneOf(call.operands().get(1), in.get(1));
    // Looking behind keeps the search from trying every character of a run that is not at the end.
    String start = side.equals("TRAILING") ? "'(*F)'" : "'\\\\A', {1}, '+'";
    String end = side.equals("LEADING") ? "" : ", '|(?<!', {1}, ')', {1}, '++\\\\z'";
    return Sql.of("regexp_replace({0}, concat(" + start + end + "), '')", in.get(0), set);
  }

  /**
   * There is no translate(), so each character is replaced in turn, after its own replacement has
   * been. Where those go round in a circle, one waits in a byte that no text has.
   */
  private static Sql translate(Scalar.Call call, List<Sql> in) {
    if (!call.operands().stream().skip(1).allMatch(Scalar.Constant.class::isInstance)) {
      throw new Refusal(
          "MariaDB can only replace characters that are constants",
          "list the characters as constants");
    }
    Map<String, String> pending = new LinkedHashMap<>();
    Iterator<String> partners = characters(call.constant(2)).iterator();
    characters(call.constant(1))
        .forEach(old -> pending.putIfAbsent(old, partners.hasNext() ? partners.next() : ""));
    pending.entrySet().removeIf(pair -> pair.getKey().equals(pair.getValue()));
    List<List<Sql>> steps = new ArrayList<>();
    while (!pending.isEmpty()) {
      Optional<String> ready =
          pending.keySet().stream()
              .filter(old -> !pending.containsKey(pending.get(old)))
              .findFirst();
      if (ready.isPresent()) {
        steps.add(pair(ready.get(), Objects.requireNonNull(pending.remove(ready.get()))));
      } else {
        addCircle(pending, steps);
      }
    }
    if (steps.size() > MOST_REPLACEMENTS) {
      throw new Refusal(
          "MariaDB cannot nest the replacement of so many characters",
          "replace at most " + MOST_REPLACEMENTS + " in one call");
    }
    boolean inBytes = steps.stream().anyMatch(step -> step.contains(SPARE));
    Sql text = inBytes ? Sql.of("CAST({0} AS BINARY)", in.get(0)) : in.get(0);
    for (List<Sql> step : steps) {
      text = Sql.of("replace({0}, {1}, {2})", text, step.get(0), step.get(1));
    }
    return inBytes ? MariaDbDialect.utf8(text) : text;
  }

  /** Takes one circle out of the pairs. Those that only lead into it stay. */
  private static void addCircle(Map<String, String> pending, List<List<Sql>> steps) {
    String first = pending.keySet().iterator().next();
    for (int hop = 0; hop < pending.size(); hop++) {
      first = Lookups.get(pending, first);
    }
    List<String> circle = new ArrayList<>();
    for (String each = first;
        pending.containsKey(each);
        each = Objects.requireNonNull(pending.remove(each))) {
      circle.add(each);
    }
    steps.add(List.of(MariaDbDialect.string(circle.get(circle.size() - 1)), SPARE));
    for (int place = circle.size() - 2; place >= 0; place--) {
      steps.add(pair(circle.get(place), circle.get(place + 1)));
    }
    steps.add(List.of(SPARE, MariaDbDialect.string(first)));
  }

  private static List<Sql> pair(String old, String replacement) {
    return List.of(MariaDbDialect.string(old), MariaDbDialect.string(replacement));
  }

  private static List<String> characters(Object text) {
    return ((String) text).codePoints().mapToObj(Character::toString).toList();
  }
}
