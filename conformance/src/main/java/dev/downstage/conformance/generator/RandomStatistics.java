package dev.downstage.conformance.generator;

import dev.downstage.core.algebra.Lookups;
import java.util.List;
import java.util.Map;

/** An aggregator's columns. */
record RandomStatistics(Dice dice, RandomExpressions expressions) {
  private static final List<String> OF_ANY = List.of("Min(?)", "Max(?)", "First(?)", "Last(?)");

  /** Doubles of mixed signs cancel, which would blow up the rounding that sites may differ by. */
  private static final Map<Family, List<String>> OWN =
      Map.of(
          Family.INTEGER,
          List.of(
              "Count()",
              "Count(?)",
              "CountDistinct(?)",
              "CountMissing(?)",
              "Sum(?)",
              "Range(?)",
              "Div(6, Sum(?))"),
          Family.DECIMAL,
          List.of("Sum(?)", "Avg(?)", "Median(?)", "Range(?)"),
          Family.ROUNDED,
          List.of(
              "Sum(Abs(?))",
              "Avg(Abs(?))",
              "Variance(Mod({INTEGER}, 9))",
              "StdErr(Mod({INTEGER}, 9))"));

  Object column(Family family) {
    boolean own = family == Family.ROUNDED || (OWN.containsKey(family) && !dice.oneIn(4));
    String value =
        expressions
            .filled(dice.pick(own ? Lookups.get(OWN, family) : OF_ANY), 0)
            .replace("?", expressions.of(family));
    if (!dice.oneIn(3)) {
      return value;
    }
    Keys keys = new Keys().with("value", value);
    if (family == Family.DECIMAL && value.matches("(?s)(Sum|Avg).*") && dice.oneIn(2)) {
      return keys.with("weight", expressions.filled("Mod({INTEGER}, 9)", 0)).map();
    }
    return (dice.oneIn(3) && family != Family.ROUNDED
            ? keys.with("missing", dice.pick(family.constants))
            : keys.with("where", expressions.condition()))
        .map();
  }
}
