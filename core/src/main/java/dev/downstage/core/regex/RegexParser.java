package dev.downstage.core.regex;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;

/** Reads the usual syntax, less what needs backtracking: back references and looking around. */
final class RegexParser {
  static final Term.Letters WORD = ranges("09AZ__az");

  private static final int LARGEST = 10_000;
  private static final int DEEPEST = 50;
  private static final Pattern COUNTS = Pattern.compile("\\{([0-9]{1,4})(,([0-9]{1,4})?)?}");
  private static final Term.Letters DIGIT = ranges("09");
  private static final Term.Letters SPACE = ranges("\t\r  ");
  private static final Map<String, Term.Letters> NAMED =
      Map.of(
          "[:alpha:]", ranges("AZaz"),
          "[:alnum:]", ranges("09AZaz"),
          "[:digit:]", DIGIT,
          "[:xdigit:]", ranges("09AFaf"),
          "[:upper:]", ranges("AZ"),
          "[:lower:]", ranges("az"),
          "[:space:]", SPACE,
          "[:blank:]", ranges("\t\t  "),
          "[:punct:]", ranges("!/:@[`{~"),
          "[:print:]", ranges(" ~"));

  private final String pattern;
  private int at;

  private RegexParser(String pattern) {
    this.pattern = pattern;
  }

  static Term parse(String pattern) {
    RegexParser parser = new RegexParser(pattern);
    parser.limit(pattern.length());
    Term term = parser.choice(0);
    if (parser.more()) {
      throw parser.invalid("a \")\" closes no group");
    }
    parser.limit(term.size());
    return term;
  }

  /** Each two characters are the ends of a range. */
  private static Term.Letters ranges(String ends) {
    return Term.Letters.union(
        IntStream.range(0, ends.length() / 2)
            .mapToObj(pair -> new Term.Range(ends.charAt(2 * pair), ends.charAt(2 * pair + 1)))
            .toList());
  }

  private Term choice(int depth) {
    if (depth > DEEPEST) {
      throw invalid("groups nest more than " + DEEPEST + " deep");
    }
    List<Term> alternatives = new ArrayList<>();
    do {
      List<Term> items = new ArrayList<>();
      while (more() && !sees("|") && !sees(")")) {
        items.add(anchor().orElseGet(() -> repeated(atom(depth))));
      }
      alternatives.add(items.size() == 1 ? items.get(0) : new Term.Sequence(items));
    } while (takes("|"));
    return alternatives.size() == 1 ? alternatives.get(0) : new Term.Choice(alternatives);
  }

  private Optional<Term> anchor() {
    if (takes("^")) {
      return Optional.of(Term.Anchor.START);
    }
    if (takes("$")) {
      return Optional.of(Term.Anchor.END);
    }
    if (takes("\\b")) {
      return Optional.of(Term.Anchor.WORD_EDGE);
    }
    return takes("\\B") ? Optional.of(Term.Anchor.NO_WORD_EDGE) : Optional.empty();
  }

  private Term repeated(Term body) {
    if (takes("*")) {
      return repeat(body, 0, OptionalInt.empty());
    }
    if (takes("+")) {
      return repeat(body, 1, OptionalInt.empty());
    }
    if (takes("?")) {
      return repeat(body, 0, OptionalInt.of(1));
    }
    if (!sees("{")) {
      return body;
    }
    Matcher counts = COUNTS.matcher(pattern).region(at, pattern.length());
    if (!counts.lookingAt()) {
      throw invalid("a count is written {2}, {2,} or {2,5}, and is below " + LARGEST);
    }
    int least = Integer.parseInt(counts.group(1));
    String last = counts.group(counts.group(2) == null ? 1 : 3);
    OptionalInt most = last == null ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(last));
    if (most.orElse(least) < least) {
      throw invalid("a count runs backwards");
    }
    at = counts.end();
    return repeat(body, least, most);
  }

  private Term repeat(Term body, int least, OptionalInt most) {
    Term repeat = new Term.Repeat(body, least, most, takes("?"));
    limit(repeat.size());
    return repeat;
  }

  private Term atom(int depth) {
    if (sees("(?") && !sees("(?:")) {
      throw invalid("flags, names and looking ahead or behind are not supported");
    }
    if (takes("(?:") || takes("(")) {
      Term group = choice(depth + 1);
      if (!takes(")")) {
        throw invalid("a group is not closed");
      }
      return group;
    }
    if (sees("*") || sees("+") || sees("?") || sees("{")) {
      throw invalid("there is nothing to repeat");
    }
    if (takes("[")) {
      return set();
    }
    return takes(".") ? Term.Letters.of('\n').complement() : letters();
  }

  private Term set() {
    boolean negated = takes("^");
    List<Term.Range> ranges = new ArrayList<>();
    do {
      Term.Letters first = member();
      if (!sees("-]") && isSingle(first) && takes("-")) {
        Term.Letters last = member();
        Term.Range range =
            new Term.Range(first.ranges().get(0).first(), last.ranges().get(0).first());
        if (!isSingle(last) || range.last() < range.first()) {
          throw invalid("a range must run from one character up to another");
        }
        ranges.add(range);
      } else {
        ranges.addAll(first.ranges());
      }
    } while (!takes("]"));
    Term.Letters letters = Term.Letters.union(ranges);
    return negated ? letters.complement() : letters;
  }

  private static boolean isSingle(Term.Letters letters) {
    return letters.equals(Term.Letters.of(letters.ranges().get(0).first()));
  }

  private Term.Letters member() {
    if (!sees("[:")) {
      return letters();
    }
    String name = pattern.substring(at, Math.max(at, pattern.indexOf(":]", at) + 2));
    Term.Letters named = NAMED.get(name);
    if (named == null) {
      throw invalid("there is no such class of characters");
    }
    at += name.length();
    return named;
  }

  private Term.Letters letters() {
    if (!takes("\\")) {
      return Term.Letters.of(next());
    }
    int letter = next();
    return switch (letter) {
      case 'd' -> DIGIT;
      case 'D' -> DIGIT.complement();
      case 's' -> SPACE;
      case 'S' -> SPACE.complement();
      case 'w' -> WORD;
      case 'W' -> WORD.complement();
      case 'f' -> Term.Letters.of('\f');
      case 'n' -> Term.Letters.of('\n');
      case 'r' -> Term.Letters.of('\r');
      case 't' -> Term.Letters.of('\t');
      case 'x' -> coded(2);
      case 'u' -> coded(4);
      default -> {
        if (Character.isLetterOrDigit(letter)) {
          throw invalid("\\" + Character.toString(letter) + " is not supported");
        }
        yield Term.Letters.of(letter);
      }
    };
  }

  private Term.Letters coded(int digits) {
    int code = 0;
    for (int read = 0; read < digits; read++) {
      int digit = next();
      if (!HexFormat.isHexDigit(digit)) {
        throw invalid("a character's code needs " + digits + " hexadecimal digits");
      }
      code = 16 * code + HexFormat.fromHexDigit(digit);
    }
    return Term.Letters.of(code);
  }

  private int next() {
    if (!more()) {
      throw invalid("it ends too early");
    }
    int letter = pattern.codePointAt(at);
    at += Character.charCount(letter);
    return letter;
  }

  private boolean more() {
    return at < pattern.length();
  }

  private boolean sees(String text) {
    return pattern.startsWith(text, at);
  }

  private boolean takes(String text) {
    boolean seen = sees(text);
    at += seen ? text.length() : 0;
    return seen;
  }

  private void limit(long size) {
    if (size > LARGEST) {
      throw invalid("with its counts written out, it has more than " + LARGEST + " parts");
    }
  }

  private PatternSyntaxException invalid(String reason) {
    return new PatternSyntaxException(reason, pattern, at);
  }
}
