package dev.downstage.core.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.downstage.core.diagnostic.Diagnostics;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.type.Values;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParserTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "->",
      quoteCharacter = '~',
      textBlock =
          """
          a Or b And c                -> OR(a AND(b c))
          Not a = b And c             -> AND(NOT(EQUAL(a b)) c)
          a : b = c : d               -> EQUAL(CONCATENATE(a b) CONCATENATE(c d))
          a : b + c : d               -> CONCATENATE(a ADD(b c) d)
          a - b - c * d / e           -> SUBTRACT(SUBTRACT(a b) DIVIDE(MULTIPLY(c d) e))
          (a + b) * +c                -> MULTIPLY(ADD(a b) PLUS(c))
          -a ^ b ^ -c * d             -> MULTIPLY(NEGATE(POWER(a POWER(b NEGATE(c)))) d)
          -a[1, 2][3]                 -> NEGATE(SUBSCRIPT(SUBSCRIPT(a 1 2) 3))
          a Between b And c + 1 And d -> AND(BETWEEN(a b ADD(c 1)) d)
          a + b Is Not Null Or c      -> OR(NOT(IS_NULL(ADD(a b))) c)
          a Is False                  -> IS_TRUE(NOT(a))
          a Not In (1, b)             -> NOT(IN(a 1 b))
          a Like b : c Escape d       -> LIKE(a CONCATENATE(b c) d)
          1 + If a Then b Else c + 2  -> ADD(1 IF(a b ADD(c 2)))
          If a Then If b Then 1 Else 2 Else If c Then 3 Else 4 -> IF(a IF(b 1 2) c 3 4)
          """)
  void operatorsBindByPrecedence(String expression, String tree) {
    assertThat(tree(expression)).isEqualTo(tree);
  }

  @ParameterizedTest
  @CsvSource({
    "OR, or OR !", "AND, and And &", "EQUAL, =", "NOT_EQUAL, <> >< # !=", "LESS, <",
    "AT_MOST, <= =< #>", "GREATER, >", "AT_LEAST, >= => #<", "CONCATENATE, :", "ADD, +",
    "SUBTRACT, -", "MULTIPLY, *", "DIVIDE, /", "POWER, ^ **", "LIKE, like LIKE"
  })
  void everySpellingOfAnOperatorIsRead(String form, String spellings) {
    assertThat(spellings.split(" ", -1))
        .allSatisfy(each -> assertThat(tree("a " + each + " b")).isEqualTo(form + "(a b)"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "->",
      quoteCharacter = '~',
      textBlock =
          """
          'it''s' : "a\\""b"      -> CONCATENATE(it's a\\"b)
          .5 + 1.50 + 1e3         -> ADD(ADD(0.5 1.50) 1000)
          `if` + orders.`a``b c`  -> ADD(if orders.a`b c)
          größe + @TRUE + null    -> ADD(ADD(größe 1) NULL)
          Count(*) + Left(a, 1)   -> ADD(Count() Left(a 1))
          """)
  void operandsAreRead(String expression, String tree) {
    assertThat(tree(expression)).isEqualTo(tree);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "->",
      quoteCharacter = '~',
      textBlock =
          """
          a +          -> 4 -> expected a value, but the expression ends
          (a           -> 3 -> expected ")", but the expression ends
          If a Then b  -> 12 -> expected "Else"
          a Between 1  -> 12 -> expected "And"
          a Is 1       -> 6 -> expected "Null", but found "1"
          a Not b      -> 7 -> expected Between, In or Like
          a == b       -> 3 -> compare with =
          a || b       -> 3 -> join text with :
          a % b        -> 3 -> use Mod(a, b)
          unit price   -> 6 -> a name with spaces goes in `backquotes`
          '😀' : 'open -> 7 -> this quote is never closed
          1 + ${since} -> 5 -> write the parameter's bare name
          orders.      -> 8 -> expected a column
          a ; b        -> 3 -> unexpected ";"
          1 + 123456789012345678901234567890123456789 -> 5 -> a number has at most 38 digits
          """)
  void anErrorSaysWhatAndWhere(String expression, int column, String message) {
    assertThatThrownBy(() -> parse(expression))
        .hasMessageStartingWith("expression:1:" + column + ": ")
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource({
    "(, )",
    "Abs(, )",
    "-, ''",
    "'Not ', ''",
    "'', +a",
    "'', ^a",
    "'', [1]",
    "'', ' Is Null'",
    "'If a Then ', ' Else a'"
  })
  void deepNestingIsRefused(String before, String after) {
    assertThatThrownBy(() -> parse(before.repeat(20_000) + "a" + after.repeat(20_000)))
        .hasMessageContaining("nested more than 250 deep");
  }

  @ParameterizedTest
  @CsvSource({"'If a Then b Else ', 10001", "'a And ', 5001", "'a Or ', 5001", "'a : ', 5001"})
  void aLongChainDoesNotNest(String link, int parts) {
    assertThat(parse(link.repeat(5000) + "a").children()).hasSize(parts);
  }

  private static Syntax parse(String expression) {
    return new Diagnostics().require(() -> Parser.parse(Text.given("expression", expression)));
  }

  private static String tree(String expression) {
    return tree(parse(expression));
  }

  private static String tree(Syntax syntax) {
    if (syntax instanceof Syntax.Literal literal) {
      return Values.text(Scalars.valueOf(literal.value()).orElse(null), literal.value().type());
    }
    if (syntax instanceof Syntax.Name name) {
      return name.qualifier().map(link -> link.value() + ".").orElse("") + name.name().value();
    }
    String head =
        syntax instanceof Syntax.Call call
            ? call.name().value()
            : ((Syntax.Operated) syntax).form().name();
    return syntax.children().stream()
        .map(ParserTest::tree)
        .collect(Collectors.joining(" ", head + "(", ")"));
  }
}
