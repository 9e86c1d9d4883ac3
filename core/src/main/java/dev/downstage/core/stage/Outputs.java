package dev.downstage.core.stage;

import dev.downstage.core.compute.Computation;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.expression.Binder;
import dev.downstage.core.expression.Syntax;
import dev.downstage.core.link.Lowering;
import dev.downstage.core.link.RowWork;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The conditions of a stage's outputs, tested in order. */
public final class Outputs {
  private final RowWork work;
  private final Binder binder;
  private Scalar taken = Scalars.FALSE;

  public Outputs(RowWork work) {
    this(work, work.binder());
  }

  public Outputs(RowWork work, Binder binder) {
    this.binder = binder;
    this.work = work;
  }

  public static String name(Text name) {
    if (name.value().equalsIgnoreCase(Lowering.REJECTS) || name.value().contains(".")) {
      throw new Problem(
          name.span(),
          "an output cannot be named " + name.cited(),
          "\"rejects\" is taken, and a dot parts a stage from its output");
    }
    return name.value();
  }

  /**
   * True on the rows that the output gets.
   *
   * @param onlyUntaken whether it is tested only on rows that no earlier output got
   * @param narrow picks among the rows that meet the condition
   */
  public Scalar test(
      String output,
      Optional<Syntax> condition,
      boolean onlyUntaken,
      UnaryOperator<Scalar> narrow) {
    Computation row = work.row();
    String name = output.equals(Lowering.MAIN) ? "passes" : "to_" + output;
    Scalar eligible = onlyUntaken ? untaken() : Scalars.TRUE;
    Scalar met =
        condition
            .map(
                syntax ->
                    row.under(
                        row.where(row.guard(), eligible),
                        () -> work.condition(name, syntax, binder)))
            .orElse(Scalars.TRUE);
    Scalar gets = row.named(name, narrow.apply(row.named(name, Scalars.and(eligible, met))));
    taken = row.named("taken", Scalars.or(taken, gets));
    return gets;
  }

  /** True on the rows that no output so far gets, those with a NULL condition included. */
  public Scalar untaken() {
    return Scalars.isNotTrue(taken);
  }
}
