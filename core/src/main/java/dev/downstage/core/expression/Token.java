package dev.downstage.core.expression;

import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Span;
import dev.downstage.core.diagnostic.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * @param text as written, but without the quotes of a string or a name
 */
record Token(Kind kind, String text, Span span) {
  private static final Pattern FORMS =
      Pattern.compile(
          "(?<NUMBER>(?:[0-9]+\\.?[0-9]*|\\.[0-9]+)(?:[eE][+-]?[0-9]+)?)"
              + "|(?<WORD>[@\\p{L}_$][\\p{L}\\p{M}\\p{N}_$]*)"
              + "|'(?<STRING>(?:[^']++|'')*+)'|\"(?<OTHER>(?:[^\"]++|\"\")*+)\""
              + "|`(?<NAME>(?:[^`]++|``)++)`"
              + "|(?<SYMBOL>\\*\\*|<>|><|<=|=<|>=|=>|#<|#>|!=|==|\\|\\||&&|[-+*/^:=<>#&!(),.\\[\\]])");

  enum Kind {
    NUMBER,
    STRING,
    WORD,
    /** A name in backquotes, which may hold anything. */
    NAME,
    SYMBOL,
    END
  }

  /** Whether it is this symbol, or this keyword in any letter case. */
  boolean is(String spelling) {
    return (kind == Kind.SYMBOL || kind == Kind.WORD) && text.equalsIgnoreCase(spelling);
  }

  static List<Token> split(Text source) {
    String text = source.value();
    int[] offsets = source.offsets();
    BiFunction<Integer, Integer, Span> span =
        (from, to) ->
            new Span(
                source.span().file(),
                offsets[from],
                to > from ? Math.min(offsets[to - 1] + 1, source.span().end()) : offsets[from]);
    List<Token> tokens = new ArrayList<>();
    Matcher form = FORMS.matcher(text);
    for (int position = 0; position < text.length(); ) {
      if (Character.isWhitespace(text.charAt(position))) {
        position++;
      } else if (form.region(position, text.length()).lookingAt()
          && !text.startsWith("${", position)) {
        tokens.add(of(form, span.apply(position, form.end())));
        position = form.end();
      } else {
        throw stray(text.codePointAt(position), span.apply(position, position + 1));
      }
    }
    tokens.add(new Token(Kind.END, "", span.apply(text.length(), text.length())));
    return tokens;
  }

  private static Token of(Matcher form, Span span) {
    if (form.group("STRING") != null || form.group("OTHER") != null || form.group("NAME") != null) {
      String quote = form.group().substring(0, 1);
      String inside =
          form.group().substring(1, form.group().length() - 1).replace(quote + quote, quote);
      return new Token(quote.equals("`") ? Kind.NAME : Kind.STRING, inside, span);
    }
    return new Token(
        form.group("NUMBER") != null
            ? Kind.NUMBER
            : form.group("WORD") != null ? Kind.WORD : Kind.SYMBOL,
        form.group(),
        span);
  }

  private static Problem stray(int character, Span span) {
    return switch (character) {
      case '\'', '"', '`' -> new Problem(span, "this quote is never closed");
      case '$' ->
          new Problem(
              span, "${...} has no meaning in an expression", "write the parameter's bare name");
      case '%' -> new Problem(span, "% is not an operator", "use Mod(a, b)");
      default -> new Problem(span, "unexpected " + Names.cite(Character.toString(character)));
    };
  }
}
