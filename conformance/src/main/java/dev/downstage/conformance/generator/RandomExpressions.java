package dev.downstage.conformance.generator;

import dev.downstage.core.algebra.Lookups;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Expressions over one link. Some fail on some rows, but all can be pushed and none overflows. */
record RandomExpressions(Dice dice, Port input) {
  private static final int DEPTH = 2;

  /** A family's name in braces stands for an operand of that family. */
  private static final Pattern OPERAND = Pattern.compile("\\{(\\w+)}");

  private static final Map<Family, List<String>> CONSTANTS =
      Map.of(
          Family.NUMBER, List.of("0", "1", "2", "1.5"),
          Family.TEXT, List.of("'a'", "'B'", "''", "'1'"),
          Family.DATE, List.of("StringToDate('2000-01-01')", "StringToDate('2024-02-29')"),
          Family.BOOLEAN, List.of("True", "False"));

  private static final Map<Family, List<String>> FORMS =
      Map.of(
          Family.NUMBER,
          List.of(
              "{NUMBER} + {NUMBER}",
              "{NUMBER} - {NUMBER}",
              "Div(6, {NUMBER})",
              "Len({TEXT})",
              "NullToZero({NUMBER})",
              "If {BOOLEAN} Then {NUMBER} Else {NUMBER}"),
          Family.TEXT,
          List.of(
              "{TEXT} : {TEXT}",
              "UpCase({TEXT})",
              "NullToValue({TEXT}, 'none')",
              "If {BOOLEAN} Then {TEXT} Else SetNull()"),
          Family.DATE,
          List.of("If {BOOLEAN} Then {DATE} Else {DATE}"),
          Family.BOOLEAN,
          List.of(
              "{NUMBER} > {NUMBER}",
              "{NUMBER} <> {NUMBER}",
              "{TEXT} = {TEXT}",
              "{TEXT} >= {TEXT}",
              "{DATE} <= {DATE}",
              "{TEXT} Is Not Null",
              "{NUMBER} Is Null",
              "{BOOLEAN} And {BOOLEAN}",
              "{BOOLEAN} Or {BOOLEAN}",
              "Not {BOOLEAN}"));

  String of(Family family) {
    return of(family, dice.between(0, DEPTH));
  }

  String condition() {
    return form(Family.BOOLEAN, dice.between(1, DEPTH));
  }

  /** A derivation, at times with a declared type that some rows do not fit. */
  Object derivation(Family family) {
    if (family != Family.NUMBER || !dice.oneIn(3)) {
      return of(family);
    }
    String value = dice.oneIn(2) ? atom(Family.TEXT) : of(family);
    return new Keys().with("value", value).with("type", dice.pick("int16", "decimal(3,1)")).map();
  }

  /** A column, or now and then a constant. */
  String atom(Family family) {
    List<Port.Field> fields = input.fieldsOf(family);
    return fields.isEmpty() || dice.oneIn(6)
        ? dice.pick(Lookups.get(CONSTANTS, family))
        : dice.pick(fields).name();
  }

  private String of(Family family, int depth) {
    return depth == 0 ? atom(family) : form(family, depth);
  }

  private String form(Family family, int depth) {
    String filled =
        OPERAND
            .matcher(dice.pick(Lookups.get(FORMS, family)))
            .replaceAll(
                operand ->
                    Matcher.quoteReplacement(of(Family.valueOf(operand.group(1)), depth - 1)));
    return "(" + filled + ")";
  }
}
