package dev.downstage.core.expression;

import dev.downstage.core.compute.Computation;
import dev.downstage.core.compute.Failure;
import dev.downstage.core.compute.RunFacts;
import dev.downstage.core.diagnostic.Diagnostics;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.function.Definition;
import dev.downstage.core.function.Functions;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.scalar.Evaluator;
import dev.downstage.core.scalar.Scalar;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads expressions, checking all that can be checked before the columns are known. */
public final class Expressions {
  /**
   * A project's own functions are called by this and their name, so that none can clash with ours.
   */
  static final String ROUTINE = "routine.";

  private Expressions() {}

  static boolean isRoutine(Syntax.Call call) {
    return call.name().value().contains(".");
  }

  private static void checkCall(Syntax.Call call) {
    Optional<RowFunctions> ofRows = RowFunctions.of(call);
    if (ofRows.filter(function -> function.arguments() != call.children().size()).isPresent()) {
      throw new Problem(
          call.span(),
          call.name().value() + " does not take " + Names.count(call.children().size(), "argument"),
          "write " + ofRows.get().signature());
    }
    if (ofRows.isEmpty() && !isRoutine(call)) {
      definition(call);
    }
  }

  /** Reports what is wrong, and gives an expression whose names can still be checked. */
  public static Syntax read(Text text, Diagnostics diagnostics) {
    Syntax syntax =
        diagnostics.attempt(() -> Parser.parse(text)).orElse(new Syntax.Invalid(text.span()));
    syntax
        .parts()
        .forEach(
            part -> {
              if (part instanceof Syntax.Call call && Aggregates.of(call).isEmpty()) {
                diagnostics.check(() -> checkCall(call));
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
          Stream.concat(
                  Arrays.stream(Aggregates.values()).map(Aggregates::spelling),
                  Arrays.stream(RowFunctions.values()).map(RowFunctions::spelling))
              .toList();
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
    return evaluate(text, parameters, RunFacts.at(now));
  }

  public static Outcome evaluate(Text text, Map<String, Scalar> parameters, RunFacts facts) {
    Diagnostics diagnostics = new Diagnostics();
    Computation row = new Computation(facts, text.span());
    Map<String, Scalar> known = new LinkedHashMap<>(facts.constants());
    known.putAll(parameters);
    Scope scope =
        name ->
            Names.require("column or parameter", name.name(), known.entrySet(), Map.Entry::getKey)
                .getValue();
    Scalar value =
        diagnostics.require(
            () -> new Binder(row, scope, diagnostics).value(read(text, diagnostics)));
    // Only what is random is not a constant by now.
    Map<Column, @Nullable Object> values = new HashMap<>();
    row.assignments()
        .forEach(each -> values.put(each.column(), Evaluator.evaluate(each.value(), values::get)));
    return row.failures().stream()
        .filter(
            failure -> Objects.equals(Evaluator.evaluate(failure.condition(), values::get), true))
        .findFirst()
        .<Outcome>map(Failed::new)
        .orElseGet(
            () ->
                new Value(
                    new Scalar.Constant(value.type(), Evaluator.evaluate(value, values::get))));
  }
}
