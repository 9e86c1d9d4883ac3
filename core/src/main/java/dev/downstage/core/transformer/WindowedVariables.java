package dev.downstage.core.transformer;

import dev.downstage.core.algebra.Lookups;
import dev.downstage.core.algebra.Measure;
import dev.downstage.core.compute.Arithmetic;
import dev.downstage.core.compute.Computation;
import dev.downstage.core.compute.Conversions;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.expression.Binder;
import dev.downstage.core.expression.Syntax;
import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.type.Declaration;
import dev.downstage.core.type.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Lowers variables to plain expressions and window functions, if their state has a shape that
 * allows it.
 */
final class WindowedVariables {
  /** The variables need the row pass. The message says why. */
  static final class Sequential extends RuntimeException {
    Sequential(String why) {
      super(why, null, false, false);
    }
  }

  private final List<Variable> variables;
  private final RowScope scope;
  private final Computation row;
  private final Map<Variable, Optional<Scalar>> lowered = new HashMap<>();
  private final Set<Text> begun = new HashSet<>();

  private WindowedVariables(List<Variable> variables, RowScope scope) {
    this.variables = variables;
    this.scope = scope;
    this.row = scope.work().row();
  }

  /** Defines them all in the scope, or throws {@link Sequential}. */
  static void lower(List<Variable> variables, RowScope scope) {
    WindowedVariables all = new WindowedVariables(variables, scope);
    if (variables.stream().noneMatch(Variable::carries)) {
      variables.forEach(
          variable ->
              scope.assign(variable, () -> variable.lower(scope.binder(), variable.value())));
      return;
    }
    variables.forEach(all::value);
    variables.forEach(variable -> scope.define(variable.name().value(), () -> all.known(variable)));
  }

  private Scalar known(Variable variable) {
    return value(variable).orElseThrow(Problem::alreadyReported);
  }

  /** Its value on this row. One that is read before its turn is lowered then. */
  private Optional<Scalar> value(Variable variable) {
    if (!lowered.containsKey(variable)) {
      if (!begun.add(variable.name())) {
        throw new Sequential(
            "variable "
                + variable.name().cited()
                + " depends on its own last value in a way that no window function can say");
      }
      RowScope own = scopeOf(variable);
      lowered.put(
          variable,
          row.under(
              Computation.Guard.ALWAYS,
              () -> own.assign(variable, () -> compute(variable, own.binder()))));
    }
    return Lookups.get(lowered, variable);
  }

  /**
   * The variables above it have this row's values, and those that carry over from below the last
   * row's.
   */
  private RowScope scopeOf(Variable variable) {
    RowScope own = scope.over(scope.work());
    int place = variables.indexOf(variable);
    for (int index = 0; index < variables.size(); index++) {
      Variable other = variables.get(index);
      if (index < place) {
        own.define(other.name().value(), () -> known(other));
      } else if (other.carries()) {
        own.define(other.name().value(), () -> previous(other));
      }
    }
    return own;
  }

  private Scalar previous(Variable variable) {
    Scalar first = Scalars.test(LogicOperations.EQUAL, row.rowNumber(), Scalars.whole(1));
    return row.share(
        Scalars.choose(first, initial(variable, scope), row.neighbour(known(variable), false)));
  }

  static Scalar initial(Variable variable, RowScope scope) {
    Syntax syntax = variable.initial().orElseThrow();
    Computation.Attempt attempt =
        scope.work().row().attempt(() -> variable.lower(scope.binder(), syntax));
    if (!(attempt.value() instanceof Scalar.Constant) || !attempt.failed().equals(Scalars.FALSE)) {
      throw new Problem(
          syntax.span(),
          "the initial value must be a constant or a parameter that fits "
              + variable.type().orElseThrow().type());
    }
    return attempt.value();
  }

  private Scalar compute(Variable variable, Binder binder) {
    Optional<Recurrence> recurrence =
        Optional.of(variable)
            .filter(own -> own.carries() && own.isIn(own.value()))
            .flatMap(own -> Recurrence.of(own, own::isIn));
    if (recurrence.isEmpty()) {
      return variable.lower(binder, variable.value());
    }
    Scalar restarts = row.share(binder.condition(recurrence.get().restarts()));
    Scalar group = Scalars.isNeverTrue(restarts) ? Scalars.whole(0) : row.runningCount(restarts);
    Scalar neverRestarted = Scalars.test(LogicOperations.EQUAL, group, Scalars.whole(0));
    Declaration declared = variable.type().orElseThrow();
    if (!recurrence.get().adds()) {
      Scalar start =
          row.under(
              row.where(row.guard(), restarts),
              () -> variable.lower(binder, recurrence.get().amount()));
      if (start.type().is(Type.Kind.UNDECLARED_DECIMAL) || !declared.nullable()) {
        throw new Sequential(
            "variable "
                + variable.name().cited()
                + " keeps a value of a type that no window function can keep");
      }
      return Scalars.choose(
          neverRestarted,
          initial(variable, scope),
          row.running(Measure.Statistic.MAXIMUM, start, start.type(), group));
    }
    Scalar amount = binder.value(recurrence.get().amount());
    // Rounding each step is not the same as rounding the sum.
    if (!(declared.type() instanceof Type.Exact type
        && amount.type() instanceof Type.Exact step
        && step.scale() <= type.scale())) {
      throw new Sequential(
          "variable " + variable.name().cited() + " is rounded or converted at every step");
    }
    Scalar shared = row.share(amount);
    Scalar sum =
        row.running(
            Measure.Statistic.SUM, shared, new Type.Decimal(Type.MOST_DIGITS, step.scale()), group);
    Scalar total =
        new Arithmetic(row)
            .add(
                sum,
                Scalars.choose(
                    neverRestarted,
                    initial(variable, scope),
                    new Conversions(row).assign(Scalars.whole(0), type)));
    // A sum skips NULL, but adding one makes the variable NULL until it starts anew.
    Scalar missing =
        shared.nullable()
            ? row.running(
                Measure.Statistic.COUNT,
                Scalars.only(Scalars.isNull(shared), Scalars.TRUE),
                Type.INT64,
                group)
            : Scalars.whole(0);
    return new Conversions(row)
        .assign(
            Scalars.only(Scalars.test(LogicOperations.EQUAL, missing, Scalars.whole(0)), total),
            declared);
  }
}
