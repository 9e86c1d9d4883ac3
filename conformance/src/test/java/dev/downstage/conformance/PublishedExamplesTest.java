package dev.downstage.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.downstage.core.diagnostic.InvalidInputException;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.expression.Expressions;
import dev.downstage.core.expression.Parser;
import dev.downstage.core.expression.Syntax;
import dev.downstage.core.function.Functions;
import dev.downstage.core.type.TextGrammar;
import dev.downstage.core.type.Type;
import dev.downstage.core.type.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Evaluates the vendor's worked examples, which are not ours to keep in the repository. */
class PublishedExamplesTest {
  /** Names a tab-separated file with a header: expression, value, source, and any caveat. */
  private static final String EXAMPLES = "examples";

  private static final String NUMBER = "-?[0-9]+([.][0-9]+)?";

  @Test
  @EnabledIfSystemProperty(named = EXAMPLES, matches = ".+")
  void examplesOfOurFunctionsGiveThePublishedValues() throws IOException {
    List<String[]> examples =
        Files.readAllLines(Path.of(System.getProperty(EXAMPLES))).stream()
            .skip(1)
            .map(line -> line.split("\t", -1))
            .filter(cells -> cells[3].isEmpty() && callsOnlyOurFunctions(cells[0]))
            .toList();
    assertThat(examples)
        .isNotEmpty()
        .filteredOn(cells -> !agree(cells[1], evaluate(cells[0])))
        .map(cells -> cells[0] + " gives " + evaluate(cells[0]) + ", not " + cells[1])
        .isEmpty();
  }

  private static boolean callsOnlyOurFunctions(String expression) {
    return Parser.parse(Text.given("example", expression))
        .parts()
        .allMatch(
            part ->
                !(part instanceof Syntax.Call call)
                    || Functions.find(call.name().value())
                        .filter(known -> !known.isRefused())
                        .isPresent());
  }

  /** Text is published in quotes, a number may have any scale, and a second any zeros. */
  private static boolean agree(String published, String actual) {
    if (published.matches(NUMBER + "E[-+][0-9]+") && actual.matches(NUMBER)) {
      return Double.parseDouble(published) == Double.parseDouble(actual);
    }
    if (TextGrammar.parse(published, Type.TIME) instanceof LocalTime time) {
      return time.equals(TextGrammar.parse(actual, Type.TIME));
    }
    boolean numbers = published.matches(NUMBER) && actual.matches(NUMBER);
    return numbers
        ? new BigDecimal(published).compareTo(new BigDecimal(actual)) == 0
        : published.replaceFirst("^\"(.*)\"$", "$1").equals(actual);
  }

  private static String evaluate(String expression) {
    try {
      Expressions.Outcome outcome =
          Expressions.evaluate(
              Text.given("example", expression), Map.of(), LocalDateTime.of(2024, 1, 1, 0, 0));
      return outcome instanceof Expressions.Value value
          ? Values.text(value.constant().value(), value.constant().type())
          : ((Expressions.Failed) outcome).failure().text();
    } catch (InvalidInputException invalid) {
      return String.valueOf(invalid.getMessage());
    }
  }
}
