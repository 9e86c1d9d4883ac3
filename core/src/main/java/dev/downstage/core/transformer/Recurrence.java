package dev.downstage.core.transformer;

import dev.downstage.core.diagnostic.Span;
import dev.downstage.core.expression.Syntax;
import dev.downstage.core.expression.Syntax.Form;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A variable that depends on its own last value in a way that windows can work out: on each row it
 * keeps that value, adds to it, or starts anew.
 *
 * @param restarts true on the rows where it starts anew
 * @param amount what it starts with or adds; where it is kept, zero or NULL
 * @param adds whether any branch adds
 */
record Recurrence(Syntax restarts, Syntax amount, boolean adds) {
  /**
   * @param dependent whether an expression depends on the variable's last value
   */
  static Optional<Recurrence> of(Variable variable, Predicate<Syntax> dependent) {
    Syntax value = variable.value();
    return of(value, variable, dependent, Scalars.whole(0))
        .flatMap(
            shape ->
                shape.adds
                    ? Optional.of(shape)
                    : of(value, variable, dependent, Scalars.nullOf(Type.NULL)));
  }

  private static Optional<Recurrence> of(
      Syntax syntax, Variable variable, Predicate<Syntax> dependent, Scalar nothing) {
    Span span = syntax.span();
    Syntax goesOn = new Syntax.Literal(Scalars.FALSE, span);
    if (!dependent.test(syntax)) {
      return Optional.of(new Recurrence(new Syntax.Literal(Scalars.TRUE, span), syntax, false));
    }
    if (variable.isNamedBy(syntax)) {
      return Optional.of(new Recurrence(goesOn, new Syntax.Literal(nothing, span), false));
    }
    if (syntax instanceof Syntax.Operated operated && operated.form() == Form.IF) {
      return ofBranches(operated, variable, dependent, nothing);
    }
    return added(syntax, variable, dependent).map(amount -> new Recurrence(goesOn, amount, true));
  }

  /** What the expression adds to the variable, if that is all that it does. */
  private static Optional<Syntax> added(
      Syntax syntax, Variable variable, Predicate<Syntax> dependent) {
    if (variable.isNamedBy(syntax)) {
      return Optional.of(new Syntax.Literal(Scalars.whole(0), syntax.span()));
    }
    if (!(syntax instanceof Syntax.Operated sum)
        || (sum.form() != Form.ADD && sum.form() != Form.SUBTRACT)) {
      return Optional.empty();
    }
    int side = dependent.test(sum.children().get(0)) ? 0 : 1;
    if (dependent.test(sum.children().get(1 - side))
        || (side == 1 && sum.form() == Form.SUBTRACT)) {
      return Optional.empty();
    }
    return added(sum.children().get(side), variable, dependent)
        .map(
            rest -> {
              List<Syntax> operands = new ArrayList<>(sum.children());
              operands.set(side, rest);
              return new Syntax.Operated(sum.form(), operands, sum.span());
            });
  }

  private static Optional<Recurrence> ofBranches(
      Syntax.Operated choice, Variable variable, Predicate<Syntax> dependent, Scalar nothing) {
    List<Syntax> restarts = new ArrayList<>();
    List<Syntax> amounts = new ArrayList<>();
    boolean adds = false;
    for (Syntax part : choice.children()) {
      boolean isCondition =
          restarts.size() % 2 == 0 && restarts.size() < choice.children().size() - 1;
      Optional<Recurrence> branch =
          isCondition
              ? Optional.of(new Recurrence(part, part, false))
                  .filter(unused -> !dependent.test(part))
              : of(part, variable, dependent, nothing);
      if (branch.isEmpty()) {
        return Optional.empty();
      }
      restarts.add(branch.get().restarts());
      amounts.add(branch.get().amount());
      adds |= branch.get().adds();
    }
    return Optional.of(
        new Recurrence(
            new Syntax.Operated(Form.IF, restarts, choice.span()),
            new Syntax.Operated(Form.IF, amounts, choice.span()),
            adds));
  }
}
