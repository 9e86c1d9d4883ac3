package dev.downstage.core.link;

import dev.downstage.core.algebra.Lookups;
import dev.downstage.core.algebra.Node;
import dev.downstage.core.algebra.Operator;
import dev.downstage.core.algebra.Origin;
import dev.downstage.core.compute.Arithmetic;
import dev.downstage.core.compute.ErrorCode;
import dev.downstage.core.compute.Failure;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.sink.Result;
import dev.downstage.core.sink.Sink;
import dev.downstage.core.type.Type;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How many of a stage's rows may be rejected: a number, or a percentage of those that reach it. */
public record RejectLimit(Text written) {
  private static final Pattern FORM =
      Pattern.compile("\\s*(?:([0-9]{1,18})|([0-9]{1,3}(?:\\.[0-9]{1,6})?)\\s*%)\\s*");
  private static final BigDecimal ALL = BigDecimal.valueOf(100);

  /** Keeps the rejected rows in the journal, and fails the run if there are too many. */
  public void lower(Lowering stage) {
    String limit = stage.parameters().fill(written).value();
    Matcher form = FORM.matcher(limit);
    if (!form.matches()
        || (form.group(2) != null && new BigDecimal(form.group(2)).compareTo(ALL) > 0)) {
      throw new Problem(
          written.span(), "\"max_rejects\" takes a number of rows, or a percentage such as 2.5%");
    }
    Origin origin = stage.originOf("limit");
    Link rejected = Rejects.errors(Lookups.get(stage.outputs(), Lowering.REJECTS), origin);
    stage.add(
        new Sink.Kept(
            rejected.first(Sink.Kept.MOST_ROWS, origin),
            rejected.fields().stream().map(Field::name).toList()));

    Node counts = Rejects.counted(rejected.node(), origin);
    Column count = counts.columns().get(0);
    if (form.group(2) != null) {
      counts =
          new Node(
              origin,
              new Operator.Join(Operator.JoinKind.INNER, List.of(), false),
              List.of(counts, Rejects.counted(stage.rejects().input().node(), origin)));
    }
    Worksheet sheet = new Worksheet(stage, Link.unordered(counts, List.of()), origin);
    Scalar all = counts.columns().get(counts.columns().size() - 1).value();
    sheet.keep(
        sheet
            .compute(
                "too_many",
                row ->
                    form.group(2) == null
                        ? exceeds(count.value(), Scalars.whole(Long.parseLong(form.group(1))))
                        : exceeds(
                            count.value(),
                            new Arithmetic(row)
                                .multiply(
                                    all,
                                    Scalars.exact(new BigDecimal(form.group(2)).movePointLeft(2)))))
            .value());
    List<Column> summary =
        List.of(
            sheet.let(Rejects.FAILURE, Scalars.whole(1)),
            count,
            sheet.let("place", Scalars.nullOf(Type.INT64)));
    Failure failure =
        new Failure(
            Scalars.TRUE,
            ErrorCode.REJECTED,
            "the rejects are past max_rejects: " + limit.strip(),
            written.span(),
            Optional.empty());
    stage.add(
        new Sink.Assertion(
            new Result(sheet.rows().node(), summary), List.of(failure), false, List.of()));
  }

  private static Scalar exceeds(Scalar count, Scalar limit) {
    return Scalars.test(LogicOperations.GREATER, count, limit);
  }
}
