package dev.downstage.core.regex;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RegexTest {
  @Test
  void patternsThatMakeABacktrackerHangOrOverflowAreHarmless() {
    String text = "a".repeat(200_000);
    assertThat(Regex.of("(a+)+b").matches(text)).isFalse();
    assertThat(Regex.of("(a|aa)*b").search(text)).isEqualTo(-1);
    assertThat(Regex.of("(a|b)*").matches(text)).isTrue();
    assertThat(Regex.of("(a?){4000}").matches("aa")).isTrue();
  }

  @Test
  void aPatternPastTheLimitsIsRefused() {
    assertThat(Regex.fault("(".repeat(5000)).orElseThrow()).contains("nest");
    assertThat(Regex.fault("((){999}){999}").orElseThrow()).contains("more than 10000 parts");
    assertThat(Regex.fault("a".repeat(10_001)).orElseThrow()).contains("more than 10000 parts");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(a",
        "a)",
        "[a",
        "[b-a]",
        "[a-\\d]",
        "*a",
        "^*",
        "a**",
        "a{2,1}",
        "a{",
        "(a)\\1",
        "(?=a)",
        "\\",
        "\\xg0",
        "[[:vowel:]]"
      })
  void mistakesAndBacktrackingFeaturesAreRefused(String pattern) {
    assertThat(Regex.fault(pattern)).isPresent();
  }

  @Test
  void onlyAPatternThatPrefersItsLongestMatchIsGivenForReplacing() {
    assertThat(Regex.of("ab|a").forReplacing()).contains("(?:ab|a)");
    assertThat(Regex.of("a|ab").forReplacing()).isEmpty();
    assertThat(Regex.of("xa?(ab)?").forReplacing()).isEmpty();
    assertThat(Regex.of("a|ab").forFinding()).contains("(?:a|ab)");
  }
}
