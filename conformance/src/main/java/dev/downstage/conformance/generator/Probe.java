package dev.downstage.conformance.generator;

import dev.downstage.conformance.fixture.Database;
import dev.downstage.core.algebra.Graph;
import dev.downstage.core.algebra.Node;
import dev.downstage.core.algebra.Operator;
import dev.downstage.core.algebra.Origin;
import dev.downstage.core.compute.Computation;
import dev.downstage.core.diagnostic.Diagnostics;
import dev.downstage.core.diagnostic.InvalidInputException;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.expression.Binder;
import dev.downstage.core.expression.Expressions;
import dev.downstage.core.expression.Scope;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.sql.dialect.Dialect;
import dev.downstage.sql.writer.Pushability;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the product makes of a form, with a column in the place of each operand.
 *
 * @param failures the number of ways in which a row can fail in it
 * @param pushable whether every database can run it
 */
record Probe(String form, List<Family> operands, Family result, int failures, boolean pushable) {
  /** A family's name in braces stands for an operand of that family. */
  static final Pattern OPERAND = Pattern.compile("\\{([A-Z]+)}");

  private static final List<Dialect> DIALECTS =
      Stream.of(Database.Kind.values()).map(Database.Kind::dialect).toList();

  /** Empty if the form is no valid expression. */
  static Optional<Probe> of(String form) {
    Text text = Text.given("form", OPERAND.matcher(form).replaceAll("a_$1"));
    Diagnostics diagnostics = new Diagnostics();
    Computation row = new Computation(LocalDateTime.of(2000, 1, 1, 0, 0), text.span());
    Scope scope =
        name -> {
          String written = name.name().value();
          Family family =
              Family.DEFINITE.stream()
                  .filter(each -> written.equals("a_" + each))
                  .findFirst()
                  .orElseThrow(() -> new Problem(name.span(), "no such operand"));
          return new Column(written, family.typical, true).value();
        };
    Scalar value;
    try {
      value =
          diagnostics.require(
              () -> new Binder(row, scope, diagnostics).value(Expressions.read(text, diagnostics)));
    } catch (InvalidInputException invalid) {
      return Optional.empty();
    }
    row.column("value", value);
    row.failures().forEach(failure -> row.column("failed", failure.condition()));
    Origin origin = new Origin("form", "form", text.span());
    Node last = row.over(new Node(origin, new Operator.OneRow(), List.of()), origin);
    boolean pushable =
        Graph.inOrder(List.of(last)).stream()
            .allMatch(
                node ->
                    DIALECTS.stream().allMatch(each -> Pushability.refusal(node, each).isEmpty()));
    List<Family> operands =
        OPERAND.matcher(form).results().map(each -> Family.valueOf(each.group(1))).toList();
    return Family.ofResult(value.type())
        .map(result -> new Probe(form, operands, result, row.failures().size(), pushable));
  }
}
