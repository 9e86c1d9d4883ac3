package dev.downstage.core.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.downstage.core.compute.Computation;
import dev.downstage.core.diagnostic.Diagnostics;
import dev.downstage.core.diagnostic.InvalidInputException;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.function.Functions;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.type.Declaration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BinderTest {
  private static final int TRIES = 100;
  private static final Pattern SLOT = Pattern.compile("_");

  private static final List<String> TYPES =
      List.of(
          "boolean",
          "int8",
          "int64 not null",
          "decimal(5,2)",
          "decimal(38,38)",
          "decimal",
          "float",
          "double",
          "string",
          "char(2) not null",
          "binary",
          "date",
          "time(0)",
          "timestamp",
          "timestamptz(3)");

  private static final List<String> CONSTANTS =
      List.of(
          "Null",
          "True",
          "0",
          "1",
          "-1",
          "9000000000",
          "-9223372036854775808",
          "0.5",
          "1e300",
          "AsDouble('NaN')",
          "''",
          "'x'",
          "'12'",
          "'\\'",
          "'2024-02-29'",
          "'10:00:00'",
          "'%yyyy%mm%dd'",
          "'date'",
          "'ceil'",
          "'mon'",
          "'UTC'",
          "(1 / 0)",
          "StringToDate('')");

  private static final List<String> OPERATORS =
      List.of(
          "_ + _",
          "_ - _",
          "_ * _",
          "_ / _",
          "_ ^ _",
          "-(_)",
          "_ : _",
          "_ < _",
          "_ And _",
          "Not _",
          "_ Is False",
          "_ Between _ And _",
          "_ In (_, _)",
          "_ Like _",
          "_ Like _ Escape _",
          "If _ Then _ Else _");

  /** Folding runs the Java bodies, which trust their callers to have tested the operands. */
  @Test
  void anyMixOfConstantsAndColumnsIsLoweredOrRefused() {
    List<String> operands = new ArrayList<>(CONSTANTS);
    TYPES.forEach(type -> operands.add("`" + type + "`"));
    Stream<String> calls =
        Functions.all()
            .flatMap(
                function ->
                    Stream.iterate(0, count -> count + 1)
                        .limit(function.parameters().size() + 1L)
                        .filter(function::accepts)
                        .map(
                            count ->
                                function.name()
                                    + "("
                                    + String.join(", ", Collections.nCopies(count, "_"))
                                    + ")"));
    Random random = new Random(1);
    Map<String, String> crashes = new TreeMap<>();
    for (String form :
        Stream.concat(Stream.of("_"), Stream.concat(OPERATORS.stream(), calls)).toList()) {
      for (int count = 0; count < TRIES; count++) {
        String expression =
            SLOT.matcher(form)
                .replaceAll(
                    slot ->
                        Matcher.quoteReplacement(operands.get(random.nextInt(operands.size()))));
        String type = TYPES.get(random.nextInt(TYPES.size()));
        Throwable thrown = catchThrowable(() -> lower(expression, type));
        if (thrown != null && !(thrown instanceof InvalidInputException)) {
          crashes.putIfAbsent(thrown.toString(), expression + " as " + type);
        }
      }
    }
    assertThat(crashes).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          DecimalToDecimal(1.5, 'up')                      | no option "up"
          CurrentTime('nanosecond')                        | no option "nanosecond"
          StringToUString('a', 'ISO-8859-1')               | no option "ISO-8859-1"
          Fix(1.5, 39)                                     | 0 to 38 places
          StrToDecimalOrNull('1', 2, 3)                    | no fewer than its places
          SetBit(1, '1, 64', 1)                            | "64" is not a bit
          ConvertTimeZone(1, 1, 1, 0, 0, 0, 'UTC', 'Mars') | no time zone "Mars"
          DateToDecimal(`date`, '%yyyy-%mm')               | only digits
          DecimalToDate(1, '%yyyy%m%d')                    | a fixed width
          DateToString(`date`, '%(dd,u)')                  | %dd has no option "u"
          StringToDate('', '%yyyy%WW')                     | no day of the week
          YearweekFromDate(`date`)                         | YearweekFromDate is not supported
          """)
  void aBadOptionIsAMistakeInTheFlow(String expression, String message) {
    assertThat(catchThrowable(() -> lower(expression, "string")))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(message);
  }

  /** Each column is named after its type. */
  private static void lower(String expression, String type) {
    Text text = Text.given("expression", expression);
    Diagnostics diagnostics = new Diagnostics();
    Scope scope =
        name -> {
          Declaration declared = Declaration.parse(name.name());
          return new Column("column", declared.type(), declared.nullable()).value();
        };
    Binder binder =
        new Binder(
            new Computation(LocalDateTime.of(2024, 1, 1, 0, 0), text.span()), scope, diagnostics);
    diagnostics.require(
        () -> binder.value(Parser.parse(text), Declaration.parse(Text.given("type", type))));
  }
}
