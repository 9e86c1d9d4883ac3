package dev.downstage.conformance.generator;

import dev.downstage.core.algebra.Lookups;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.stream.Collectors;

/** Expressions over one link, made of every operator and of every function that is registered. */
record RandomExpressions(Dice dice, Temper temper, Port input) {
  private static final int DEPTH = 2;

  /** A question mark stands for a family: the result's own, or any one in a comparison. */
  private static final List<String> CHOICES =
      List.of(
          "If {BOOLEAN} Then ? Else ?", "If {BOOLEAN} Then ? Else SetNull()", "NullToValue(?, ?)");

  private static final List<String> COMPARISONS =
      List.of(
          "? = ?",
          "? <> ?",
          "? < ?",
          "? >= ?",
          "? Between ? And ?",
          "? In (?, ?)",
          "? Is Null",
          "? Is Not Null");

  /** Stored values seldom give a quotient of more digits than a database keeps by itself. */
  private static final String LONG_QUOTIENT = "(? + 98765432109876) / 7";

  private static final Map<Family, List<String>> OPERATORS =
      Map.of(
          Family.INTEGER, List.of("? + ?", "? - ?", "? * ?", "-?", "{DATE} - {DATE}"),
          Family.DECIMAL,
              List.of(
                  "? + ?", "? - ?", "? * ?", "? / ?", "{INTEGER} / {INTEGER}", LONG_QUOTIENT, "-?"),
          Family.REAL, List.of("? + ?", "? - {INTEGER}", "? * {DECIMAL}", "? / ?", "-?"),
          Family.TEXT, List.of("? : ?", "? : {DECIMAL}", "?[{INTEGER}, {INTEGER}]"),
          Family.DATE, List.of("? + {INTEGER}", "? - {INTEGER}"),
          Family.ROUNDED, List.of("{DECIMAL} ^ 2"),
          Family.BOOLEAN,
              List.of(
                  "? And ?",
                  "? Or ?",
                  "Not ?",
                  "{TEXT} Like 'a%'",
                  "{TEXT} Like '_'",
                  "{REAL} > {DECIMAL}",
                  "{DATE} <= {TIMESTAMP}"));

  /** Declared types, which some values do not fit. */
  private static final Map<Family, List<String>> DECLARED =
      Map.of(
          Family.INTEGER, List.of("int16", "int32 not null", "int64"),
          Family.DECIMAL, List.of("decimal(3,1)", "decimal(18,0)", "decimal(38,10)"),
          Family.REAL, List.of("float", "double"),
          Family.TEXT, List.of("string(2)", "char(3)", "string not null"),
          Family.DATE, List.of("date"),
          Family.TIME, List.of("time(0)", "time"),
          Family.TIMESTAMP, List.of("timestamp(0)", "timestamp(3)", "timestamptz"));

  String of(Family family) {
    return of(family, dice.between(0, DEPTH));
  }

  String condition() {
    return form(Family.BOOLEAN, dice.between(1, DEPTH));
  }

  /** A derivation, at times converted to a declared type from text or from another number. */
  Object derivation(Family family) {
    if (!DECLARED.containsKey(family) || !dice.oneIn(4)) {
      return of(family);
    }
    boolean isNumber = family.typical.isNumber();
    Family from = dice.oneIn(4) ? Family.TEXT : isNumber && dice.oneIn(2) ? Family.DECIMAL : family;
    return new Keys()
        .with("value", of(from))
        .with("type", dice.pick(Lookups.get(DECLARED, family)))
        .map();
  }

  /** A column, or now and then a constant. */
  private String atom(Family family) {
    List<Port.Field> fields = input.fieldsOf(family);
    return fields.isEmpty() || dice.oneIn(8)
        ? dice.pick(family.constants)
        : dice.pick(fields).name();
  }

  private String of(Family family, int depth) {
    if (family == Family.DECIMAL && dice.oneIn(5)) {
      return of(Family.INTEGER, depth);
    }
    return depth == 0 ? atom(family) : form(family, depth);
  }

  private String form(Family family, int depth) {
    return "(" + filled(call(family).orElseGet(() -> operator(family)), depth - 1) + ")";
  }

  /** The form with an expression of at most this depth in the place of each operand. */
  String filled(String form, int depth) {
    return Probe.OPERAND
        .matcher(form)
        .replaceAll(
            operand ->
                Matcher.quoteReplacement(
                    of(Family.valueOf(operand.group(1)), dice.between(0, depth))));
  }

  private String operator(Family family) {
    if (family == Family.BOOLEAN && !dice.oneIn(3)) {
      Family compared = dice.pick(input.definite()).family();
      return dice.pick(COMPARISONS).replace("?", compared.operand());
    }
    List<String> forms = dice.oneIn(4) ? CHOICES : OPERATORS.getOrDefault(family, CHOICES);
    return dice.pick(forms).replace("?", family.operand());
  }

  /**
   * Mostly a call of a function that gives the family, if there is one. It is mostly one that the
   * link has columns for, since a call of constants is folded before any site sees it.
   */
  private Optional<String> call(Family family) {
    if (dice.oneIn(3)) {
      return Optional.empty();
    }
    Set<Family> operands =
        dice.oneIn(6)
            ? Set.copyOf(Family.DEFINITE)
            : input.fields().stream().map(Port.Field::family).collect(Collectors.toSet());
    Predicate<Probe> fits =
        form ->
            form.result() == family
                && (form.pushable() || !temper.pushable())
                && !form.operands().isEmpty()
                && operands.containsAll(form.operands());
    List<Calls> functions =
        Calls.ALL.stream().filter(calls -> calls.forms().stream().anyMatch(fits)).toList();
    if (functions.isEmpty()) {
      return Optional.empty();
    }
    List<Probe> forms = dice.pick(functions).forms().stream().filter(fits).toList();
    return Optional.of((dice.oneIn(3) ? forms.get(0) : dice.pick(forms)).form());
  }
}
