package dev.downstage.core.transformer;

import dev.downstage.core.algebra.Operator;
import dev.downstage.core.algebra.Pass;
import dev.downstage.core.algebra.SortKey;
import dev.downstage.core.compute.Arithmetic;
import dev.downstage.core.compute.Comparisons;
import dev.downstage.core.compute.Computation;
import dev.downstage.core.compute.Conversions;
import dev.downstage.core.compute.ErrorCode;
import dev.downstage.core.compute.Failure;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.expression.RowFunctions;
import dev.downstage.core.expression.Syntax;
import dev.downstage.core.link.Link;
import dev.downstage.core.link.Lowering;
import dev.downstage.core.link.Order;
import dev.downstage.core.link.Rejects;
import dev.downstage.core.link.RowWork;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.NumberOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.type.Type;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A transformer's variables and its loop. They become plain SQL where they can, with windows for
 * state and a series for a loop that only counts, and otherwise run in the ordered row pass.
 *
 * @param expressions all of the stage's, its outputs' too
 */
public record Preamble(
    List<Variable> variables, Optional<Loop> loop, Nulls nulls, List<Syntax> expressions) {
  /**
   * Gives the scope in which the outputs are lowered.
   *
   * @param input begins the work on the stage's input; it may be called more than once
   */
  public RowScope lower(Lowering stage, Supplier<RowWork> input, KeyMaker keys) {
    RowScope outputs;
    try {
      outputs = inSql(stage, input.get(), keys);
    } catch (WindowedVariables.Sequential sequential) {
      RowScope before = new RowScope(stage, input.get(), nulls, expressions);
      before.settlePlaces(expressions);
      outputs =
          new PassLowering(stage, before)
              .lower(variables, loop, String.valueOf(sequential.getMessage()));
      outputs.takeKeysFrom(keys);
    }
    return outputs;
  }

  /** Nothing is left in the stage by the time that this finds that it must give up. */
  private RowScope inSql(Lowering stage, RowWork work, KeyMaker keys) {
    Optional<Loop.Count> count =
        loop.map(
            each ->
                each.count()
                    .orElseThrow(
                        () ->
                            new WindowedVariables.Sequential(
                                "its loop does more than count its turns")));
    if (expressions.stream().anyMatch(RowFunctions.SAVE_INPUT_RECORD::isIn)) {
      throw new WindowedVariables.Sequential("it saves input records");
    }
    RowScope scope = new RowScope(stage, work, nulls, expressions);
    if (count.isEmpty()) {
      scope.takeKeysFrom(keys);
    }
    WindowedVariables.lower(variables, scope);
    boolean diverts =
        work.row().failures().stream()
            .anyMatch(failure -> stage.rejects().policyFor(failure) != Rejects.Policy.FAIL);
    if (diverts && variables.stream().anyMatch(Variable::carries)) {
      throw new WindowedVariables.Sequential(
          "a row that fails must leave its variables as they were, which no window function can"
              + " say");
    }
    return count.map(turns -> repeat(stage, scope, turns, keys)).orElse(scope);
  }

  private RowScope repeat(Lowering stage, RowScope scope, Loop.Count count, KeyMaker keys) {
    Computation row = scope.work().row();
    scope.settlePlaces(expressions);
    Computation.Subject subject =
        new Computation.Subject("turns", "the loop's condition", count.limit().span());
    Column turns =
        row.column(
            "turns",
            scope.work().attempt(subject, () -> turns(scope, count)).orElse(Scalars.whole(0)));
    Link rows = scope.work().finish();
    Column iteration = new Column("iteration", Type.INT64, false);
    List<SortKey> order =
        Stream.concat(rows.order().keys().stream(), Stream.of(SortKey.ascending(iteration)))
            .toList();
    Link repeated =
        new Link(
                rows.node().then(stage.origin(), new Operator.Series(turns, iteration)),
                rows.fields(),
                new Order(order, rows.order().visible()),
                List.of(),
                rows.traces())
            .uniqueOn(order.stream().map(SortKey::column).toList());
    RowScope inner = scope.over(scope.work().continueOn(repeated));
    inner.define(Loop.ITERATION, iteration::value);
    inner.takeKeysFrom(keys);
    WindowedVariables.lower(loop.orElseThrow().variables(), inner);
    return inner;
  }

  private static Scalar turns(RowScope scope, Loop.Count count) {
    Computation row = scope.work().row();
    Conversions conversions = new Conversions(row);
    Scalar limit = row.share(conversions.number(scope.binder().value(count.limit())));
    Comparisons comparisons = new Comparisons(row);
    Scalar tooMany =
        row.share(
            comparisons.compare(
                count.inclusive() ? LogicOperations.AT_LEAST : LogicOperations.GREATER,
                limit,
                Scalars.whole(Pass.MOST + 1L)));
    row.fail(
        tooMany,
        ErrorCode.OUT_OF_RANGE,
        "the loop would go round more than " + Names.count(Pass.MOST, "time"),
        Optional.of(limit),
        Failure.Gravity.FATAL);
    Scalar some =
        Scalars.and(
            comparisons.compare(LogicOperations.GREATER, limit, Scalars.whole(0)),
            Scalars.not(tooMany));
    if (Scalars.isNeverTrue(some)) {
      return Scalars.whole(0);
    }
    Type whole =
        limit.type() instanceof Type.Decimal decimal
            ? Type.Decimal.inferred(decimal.wholeDigits() + 1, 0)
            : limit.type();
    Scalar rounded =
        limit.type() instanceof Type.Int
            ? limit
            : row.apply(
                count.inclusive() ? NumberOperations.FLOOR : NumberOperations.CEILING,
                whole,
                limit);
    Scalar last = Conversions.cast(rounded, Type.INT64);
    return Scalars.only(
        some, count.inclusive() ? last : new Arithmetic(row).subtract(last, Scalars.whole(1)));
  }
}
