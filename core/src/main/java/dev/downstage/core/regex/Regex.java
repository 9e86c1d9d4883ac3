package dev.downstage.core.regex;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.PatternSyntaxException;

/** A user's regular expression. Of the leftmost matches it prefers the one that Perl would. */
public final class Regex {
  private static final int MOST_KEPT = 256;
  private static final Map<String, Regex> KEPT = new ConcurrentHashMap<>();

  private final Term term;
  private final Automaton automaton;

  private Regex(String pattern) {
    term = RegexParser.parse(pattern);
    automaton = new Automaton(term);
  }

  /**
   * Compiles a pattern, or finds it among the recent ones.
   *
   * @throws PatternSyntaxException if it is wrong, too large or needs backtracking
   */
  public static Regex of(String pattern) {
    if (KEPT.size() > MOST_KEPT) {
      KEPT.clear();
    }
    return KEPT.computeIfAbsent(pattern, Regex::new);
  }

  /** What is wrong with a pattern, if anything. */
  public static Optional<String> fault(String pattern) {
    try {
      of(pattern);
      return Optional.empty();
    } catch (PatternSyntaxException invalid) {
      return Optional.of(invalid.getDescription());
    }
  }

  public boolean matches(String text) {
    return automaton.find(text, 0, true).isPresent();
  }

  /** How many code points stand before the first match, or -1. */
  public int search(String text) {
    return automaton
        .find(text, 0, false)
        .map(match -> text.codePointCount(0, match.start()))
        .orElse(-1);
  }

  public String replace(String text, String replacement) {
    StringBuilder result = new StringBuilder();
    int copied = 0;
    Optional<Automaton.Match> found = automaton.find(text, 0, false);
    while (found.isPresent()) {
      Automaton.Match match = found.get();
      result.append(text, copied, match.start()).append(replacement);
      copied = match.end();
      if (match.start() == text.length()) {
        break;
      }
      int next = match.start() == copied ? text.offsetByCodePoints(copied, 1) : copied;
      found = automaton.find(text, next, false);
    }
    return result.append(text, copied, text.length()).toString();
  }

  /** A spelling under which databases find the same starts of matches, if there is one. */
  public Optional<String> forFinding() {
    return SharedSyntax.of(term);
  }

  /**
   * A spelling under which they also find the same ends. PostgreSQL takes the longest match, and
   * each library has its own rules for matching nothing.
   */
  public Optional<String> forReplacing() {
    return forFinding()
        .filter(
            unused ->
                !term.canBeEmpty()
                    && term.parts().noneMatch(Regex::isDelicate)
                    && automaton.prefersLongest());
  }

  private static boolean isDelicate(Term term) {
    return term instanceof Term.Repeat repeat && (repeat.lazy() || repeat.body().canBeEmpty());
  }
}
