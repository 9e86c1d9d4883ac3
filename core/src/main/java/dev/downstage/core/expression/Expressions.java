package dev.downstage.core.expression;

import dev.downstage.core.compute.Computation;
import dev.downstage.core.compute.Failure;
import dev.downstage.core.diagnostic.Diagnostics;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.function.Definition;
import dev.downstage.core.function.Functions;
import dev.downstage.core.scalar.Scalar;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads expressions, checking all that can be checked before the columns are known. */
public final class Expressions {
  private Expressions() {}

  /** Reports what is wrong, and gives an expression whose names can still be checked. */
  public static Syntax read(Text text, Diagnostics diagnostics) {
    Syntax syntax =
        diagnostics.attempt(() -> Parser.parse(text)).orElse(new Syntax.Invalid(text.span()));
    syntax
        .parts()
        .forEach(
            part -> {
              if (part instanceof Syntax.Call call && Aggregates.of(call).isEmpty()) {
                diagnostics.check(() -> definition(call));
              }
            });
    return syntax;
  }

  static Definition definition(Syntax.Call call) {
    Text name = call.name();
    Optional<Definition> definition = Functions.find(name.value());
    Optional<String> signature =
        definition
            .map(Definition::signature)
            .or(() -> Aggregates.named(name.value()).map(Aggregates::signature));
    if (signature.isEmpty()) {
      List<String> aggregates =
          Arrays.stream(Aggregates.values()).map(Aggregates::spelling).toList();
      throw new Problem(
          name.span(), "no function " + name.cited(), Functions.suggest(name.value(), aggregates));
    }
    int count = call.children().size();
    return definition
        .filter(each -> each.accepts(count))
        .orElseThrow(
            () ->
                new Problem(
                    call.span(),
                    name.value() + " does not take " + Names.count(count, "argument"),
                    "write " + signature.get()));
  }

  /** The value of an expression that reads no row, or the first way in which it fails. */
  public sealed interface Outcome {}

  public record Value(Scalar.Constant constant) implements Outcome {}

  public record Failed(Failure failure) implements Outcome {}

  public static Outcome evaluate(Text text, Map<String, Scalar> parameters, LocalDateTime now) {
    Diagnostics diagnostics = new Diagnostics();
    Computation row = new Computation(now, text.span());
    Scope scope =
        name ->
            Names.require(
                    "column or parameter", name.name(), parameters.entrySet(), Map.Entry::getKey)
                .getValue();
    Scalar value =
        diagnostics.require(
            () -> new Binder(row, scope, diagnostics).value(read(text, diagnostics)));
    return row.failures().isEmpty()
        ? new Value((Scalar.Constant) value)
        : new Failed(row.failures().get(0));
  }
}
