package dev.downstage.core.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.downstage.core.diagnostic.InvalidInputException;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.function.Functions;
import dev.downstage.core.type.Values;
import java.time.LocalDateTime;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionsTest {
  private static final LocalDateTime NOW = LocalDateTime.parse("2024-02-29T09:30:15.25");

  @Test
  void everyDocumentedExampleHasAValue() {
    assertThat(Functions.all().filter(function -> !function.isRefused()))
        .allSatisfy(
            each -> assertThat(evaluate(each.example())).isInstanceOf(Expressions.Value.class));
  }

  @Test
  void theClockIsTheRuns() {
    assertThat(
            text(
                "CurrentDate() : '|' : CurrentTime() : '|' : CurrentTimestamp() : '|' :"
                    + " CurrentTimestampMS()"))
        .isEqualTo("2024-02-29|09:30:15|2024-02-29 09:30:15|2024-02-29 09:30:15.25");
  }

  @Test
  void theDeepestNestingAndLongChainsAreEvaluated() {
    int depth = Parser.DEEPEST - 1;
    assertThat(text("Len(".repeat(depth) + "'abc'" + ")".repeat(depth))).isEqualTo("1");
    assertThat(text("If 1 = 0 Then 1 / 0 Else ".repeat(5000) + "7")).isEqualTo("7.0000000000");
    assertThat(text("1 = 1 And ".repeat(5000) + "1 / 2 > 1")).isEqualTo("false");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "->",
      quoteCharacter = '~',
      textBlock =
          """
          Upper('a')                            -> UpCase
          Left('a')                             -> write Left(text, count)
          1 + 'one'                             -> expected a number, but "one" is not one
          CurrentDate() > 1                     -> cannot compare date with int32
          CurrentDate() > '2023-02-30'          -> "2023-02-30" is not a valid date
          If 'a' Then 1 Else 2                  -> expected a condition
          If True Then 1 Else CurrentDate()     -> one value is int32 and another is date
          9223372036854775807 + 1               -> out of range for int64
          Round(1.5, -1)                        -> Round takes 0 to 38 places
          'a' Like 'a!' Escape '!'              -> ends in its escape character
          Trim('a', ' ', 'Z')                   -> Trim has no such option
          DateToString(CurrentDate(), '%nn')    -> has a part that a date lacks
          DateToString(CurrentDate(), '%q')     -> unknown token
          StringToDate('2024-01', '%yyyy-%mm')  -> gives no day of the month
          StringToTime('09 pm', '%hh %aa')      -> gives no 12-hour clock
          """)
  void aMistakeInTheExpressionIsNoRowError(String expression, String message) {
    assertThatThrownBy(() -> evaluate(expression))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(message);
  }

  private static Expressions.Outcome evaluate(String expression) {
    return Expressions.evaluate(Text.given("expression", expression), Map.of(), NOW);
  }

  private static String text(String expression) {
    Expressions.Value value = (Expressions.Value) evaluate(expression);
    return Values.text(value.constant().value(), value.constant().type());
  }
}
