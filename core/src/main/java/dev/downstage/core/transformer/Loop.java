package dev.downstage.core.transformer;

import dev.downstage.core.expression.RowFunctions;
import dev.downstage.core.expression.Syntax;
import java.util.List;
import java.util.Optional;

/** Repeats a transformer's outputs for each input row, for as long as a condition holds. */
public record Loop(Syntax condition, List<Variable> variables) {
  static final String ITERATION = "@ITERATION";

  /** The number of turns, if the loop only counts: {@code @ITERATION <= n}, where n stays put. */
  Optional<Count> count() {
    if (variables.stream()
        .anyMatch(
            variable ->
                variable.carries() || RowFunctions.GET_SAVED_INPUT_RECORD.isIn(variable.value()))) {
      return Optional.empty();
    }
    if (!(condition instanceof Syntax.Operated test) || test.children().size() != 2) {
      return Optional.empty();
    }
    int side =
        List.of(Syntax.Form.AT_MOST, Syntax.Form.LESS).contains(test.form())
            ? 0
            : List.of(Syntax.Form.AT_LEAST, Syntax.Form.GREATER).contains(test.form()) ? 1 : -1;
    if (side < 0
        || !isIteration(test.children().get(side))
        || test.children().get(1 - side).parts().anyMatch(Loop::isIteration)) {
      return Optional.empty();
    }
    return Optional.of(
        new Count(
            test.children().get(1 - side),
            test.form() == Syntax.Form.AT_MOST || test.form() == Syntax.Form.AT_LEAST));
  }

  record Count(Syntax limit, boolean inclusive) {}

  private static boolean isIteration(Syntax syntax) {
    return syntax instanceof Syntax.Name name && name.name().value().equalsIgnoreCase(ITERATION);
  }
}
