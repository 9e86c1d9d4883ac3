package dev.downstage.core.function;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.downstage.core.diagnostic.InvalidInputException;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.expression.Expressions;
import java.time.LocalDateTime;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextMistakesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          CRC32('a') | CRC32 is not supported
          RegexMatch('a', '(a') | a group is not closed
          Compare('a', 'b', 'C') | no such justification
          Soundex('a', 1) | must be 0
          SubstituteString('a', 'a', 'b', 1, 0, 0) | must be 1
          Conversion('1', 'MX', 'X') | no such direction
          Oconv('1', 'MD2') | conversion code is not supported
          Oconv('1', 'D/MDY[4,2,2]') | conversion code is not supported
          Fmt('a', '10T') | format is not supported
          Fmt('a', 'R#0') | format is not supported
          MatchField('a', '0X0N', 1) | could share characters
          MatchField('a', '1A2Q', 1) | from character 3
          MatchField('a', '999A', 1) | up to 255
          LookupInt16FromString('a', "('a' = 1; b = 2;)") | entry 2 of the table
          LookupInt16FromString('a', "('a' = 32768;)") | 32768 is not from
          """)
  void aBadConstantIsAMistakeInTheFlow(String expression, String message) {
    assertThatThrownBy(
            () ->
                Expressions.evaluate(
                    Text.given("example", expression),
                    Map.of(),
                    LocalDateTime.of(2024, 1, 1, 0, 0)))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(message);
  }
}
