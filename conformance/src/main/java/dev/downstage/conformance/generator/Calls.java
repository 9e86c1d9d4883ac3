package dev.downstage.conformance.generator;

import dev.downstage.core.algebra.Lookups;
import dev.downstage.core.diagnostic.InvalidInputException;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.expression.Expressions;
import dev.downstage.core.expression.Parser;
import dev.downstage.core.expression.Syntax;
import dev.downstage.core.function.Definition;
import dev.downstage.core.function.Functions;
import dev.downstage.core.type.Values;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The ways to call one function. They are found by trying arguments in the place of its example's,
 * so a new function needs nothing here.
 *
 * @param forms the most natural first
 */
record Calls(String function, List<Probe> forms) {
  /** A description names the function's options between backquotes. */
  private static final Pattern OPTION = Pattern.compile("`([^`'{}]+)`");

  static final List<Calls> ALL =
      Functions.all()
          .filter(definition -> !definition.isRefused() && isRepeatable(definition))
          .map(Calls::of)
          .filter(calls -> !calls.forms().isEmpty())
          .toList();

  /** Whether the example's call gives one value, however often and whenever it is evaluated. */
  private static boolean isRepeatable(Definition definition) {
    Text call =
        Text.given("example", exampleCall(definition).map(each -> each.span().text()).orElse("0"));
    try {
      return !Set.of("rand", "random", "rnd").contains(Names.fold(definition.name()))
          && Stream.of("2001-02-03T04:05:06.7", "2011-12-13T14:15:16.8")
                  .map(now -> Expressions.evaluate(call, Map.of(), LocalDateTime.parse(now)))
                  .map(Calls::shown)
                  .distinct()
                  .count()
              == 1;
    } catch (InvalidInputException needsStage) {
      return false;
    }
  }

  private static String shown(Expressions.Outcome outcome) {
    return outcome instanceof Expressions.Value value
        ? Values.text(value.constant().value(), value.constant().type())
        : "failed";
  }

  private static Optional<Syntax> exampleCall(Definition definition) {
    return Parser.parse(Text.given("example", definition.example()))
        .parts()
        .filter(
            part ->
                part instanceof Syntax.Call call
                    && call.name().value().equalsIgnoreCase(definition.name()))
        .findFirst();
  }

  private static Calls of(Definition definition) {
    List<String> example =
        exampleCall(definition).stream()
            .flatMap(call -> call.children().stream())
            .map(argument -> argument.span().text())
            .toList();
    List<String> options =
        Stream.concat(
                Stream.of("1", "'a'", "'2000-01-01'"),
                OPTION
                    .matcher(definition.description())
                    .results()
                    .map(each -> "'" + each.group(1) + "'"))
            .toList();
    Search search = new Search(definition.name(), options);
    List<Probe> forms = new ArrayList<>();
    List<String> constants = new ArrayList<>();
    for (int count = 0; count <= definition.parameters().size(); count++) {
      if (count > 0) {
        constants.add(count <= example.size() ? example.get(count - 1) : search.next(constants));
      }
      if (definition.accepts(count)) {
        forms.addAll(search.forms(constants));
      }
    }
    return new Calls(definition.name(), forms.stream().distinct().toList());
  }

  private record Search(String function, List<String> options) {
    Optional<Probe> probe(List<String> arguments) {
      return Probe.of(function + "(" + String.join(", ", arguments) + ")");
    }

    /** A constant for a parameter that the example leaves out. */
    String next(List<String> earlier) {
      return options.stream()
          .filter(option -> probe(Edits.with(earlier, option)).isPresent())
          .findFirst()
          .orElse(options.get(0));
    }

    /** The call with its natural operands, and then with one argument changed at a time. */
    List<Probe> forms(List<String> constants) {
      List<List<String>> operands =
          IntStream.range(0, constants.size()).mapToObj(at -> operands(constants, at)).toList();
      List<String> natural = operands.stream().map(each -> each.get(0)).toList();
      List<List<String>> calls = new ArrayList<>(List.of(natural));
      for (int at = 0; at < constants.size(); at++) {
        calls.add(Edits.replacing(constants, at, natural.get(at)));
        List<String> others = new ArrayList<>(operands.get(at));
        others.addAll(natural.get(at).equals(constants.get(at)) ? options : List.of());
        for (String other : others) {
          calls.add(Edits.replacing(natural, at, other));
        }
      }
      return calls.stream().distinct().flatMap(call -> probe(call).stream()).toList();
    }

    /** What can stand at a place: first what needs least converting, and last the constant. */
    private List<String> operands(List<String> constants, int at) {
      String constant = constants.get(at);
      Optional<Family> own = Probe.of(constant).map(Probe::result);
      // A count of two thousand million would make Space or Str fill the memory.
      boolean mayBeSize =
          own.equals(Optional.of(Family.INTEGER))
              && probe(constants)
                  .filter(call -> call.result() == Family.TEXT || call.result() == Family.BINARY)
                  .isPresent();
      Stream<String> candidates =
          mayBeSize
              ? Stream.of("Mod({INTEGER}, 9)")
              : Stream.concat(
                      own.filter(Family.DEFINITE::contains).stream(), Family.DEFINITE.stream())
                  .distinct()
                  .map(Family::operand);
      Map<String, Integer> failures = new LinkedHashMap<>();
      candidates.forEach(
          operand ->
              probe(Edits.replacing(constants, at, operand))
                  .ifPresent(call -> failures.put(operand, call.failures())));
      return Edits.with(
          failures.keySet().stream()
              .sorted(Comparator.comparing(operand -> Lookups.get(failures, operand)))
              .toList(),
          constant);
    }
  }
}
