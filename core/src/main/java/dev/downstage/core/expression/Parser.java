package dev.downstage.core.expression;

import dev.downstage.core.compute.Conversions;
import dev.downstage.core.compute.Mismatch;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Span;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.expression.Syntax.Form;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Parses an expression by precedence climbing. */
public final class Parser {
  /** How deeply an expression may nest. Chains of And, Or, {@code :} and Else If do not nest. */
  public static final int DEEPEST = 250;

  /** Loosest first. */
  private enum Level {
    OR,
    AND,
    NOT,
    COMPARISON,
    CONCATENATION,
    SUM,
    PRODUCT,
    SIGN,
    POWER;

    Level tighter() {
      return values()[Arrays.asList(values()).indexOf(this) + 1];
    }
  }

  private record Infix(Level level, Form form, List<String> spellings) {
    Infix(Level level, Form form, String... spellings) {
      this(level, form, List.of(spellings));
    }
  }

  private static final List<Infix> INFIXES =
      List.of(
          new Infix(Level.OR, Form.OR, "or", "!"),
          new Infix(Level.AND, Form.AND, "and", "&"),
          new Infix(Level.COMPARISON, Form.EQUAL, "="),
          new Infix(Level.COMPARISON, Form.NOT_EQUAL, "<>", "><", "#", "!="),
          new Infix(Level.COMPARISON, Form.LESS, "<"),
          new Infix(Level.COMPARISON, Form.AT_MOST, "<=", "=<", "#>"),
          new Infix(Level.COMPARISON, Form.GREATER, ">"),
          new Infix(Level.COMPARISON, Form.AT_LEAST, ">=", "=>", "#<"),
          new Infix(Level.CONCATENATION, Form.CONCATENATE, ":"),
          new Infix(Level.SUM, Form.ADD, "+"),
          new Infix(Level.SUM, Form.SUBTRACT, "-"),
          new Infix(Level.PRODUCT, Form.MULTIPLY, "*"),
          new Infix(Level.PRODUCT, Form.DIVIDE, "/"),
          new Infix(Level.POWER, Form.POWER, "^", "**"));

  private static final Set<Form> CHAINED = Set.of(Form.OR, Form.AND, Form.CONCATENATE);
  private static final Set<String> KEYWORDS =
      Set.of("if", "then", "else", "and", "or", "not", "is", "in", "between", "like");

  private static final Map<String, Scalar> CONSTANTS =
      Map.of(
          "true",
          Scalars.TRUE,
          "false",
          Scalars.FALSE,
          "null",
          Scalars.nullOf(Type.NULL),
          "@null",
          Scalars.nullOf(Type.NULL),
          "@true",
          Scalars.flag(Scalars.TRUE),
          "@false",
          Scalars.flag(Scalars.FALSE));

  private static final Map<String, String> ELSEWHERE =
      Map.of(
          "==",
          "compare with =",
          "&&",
          "write And",
          "||",
          "join text with : and conditions with Or",
          "when",
          "write If a Then b Else c");

  private final List<Token> tokens;
  private final IdentityHashMap<Syntax, Integer> heights = new IdentityHashMap<>();
  private int position;
  private int depth;

  private Parser(List<Token> tokens) {
    this.tokens = tokens;
  }

  public static Syntax parse(Text text) {
    Parser parser = new Parser(Token.split(text));
    Syntax syntax = parser.expression(Level.OR);
    if (parser.peek().kind() != Token.Kind.END) {
      throw parser.expected("an operator");
    }
    return syntax;
  }

  private Syntax expression(Level loosest) {
    if (++depth > DEEPEST) {
      throw tooDeep(peek().span());
    }
    Syntax left = prefix();
    for (Optional<Syntax> next = Optional.of(left);
        next.isPresent();
        next = continuation(left, loosest)) {
      left = next.get();
    }
    depth--;
    return left;
  }

  private Optional<Syntax> continuation(Syntax left, Level loosest) {
    for (Infix infix : INFIXES) {
      if (infix.level().compareTo(loosest) >= 0 && accept(infix)) {
        List<Syntax> operands = new ArrayList<>(List.of(left));
        do {
          // A power groups to the right, and its exponent may have a sign.
          operands.add(
              expression(infix.form() == Form.POWER ? Level.SIGN : infix.level().tighter()));
        } while (CHAINED.contains(infix.form()) && accept(infix));
        return Optional.of(operated(infix.form(), operands, left.span()));
      }
    }
    return Level.COMPARISON.compareTo(loosest) >= 0 ? predicate(left) : Optional.empty();
  }

  private Optional<Syntax> predicate(Syntax left) {
    boolean is = accept("is");
    boolean negated = accept("not");
    List<Syntax> operands = new ArrayList<>(List.of(left));
    Form form;
    if (is) {
      boolean isFalse = accept("false");
      form = isFalse || accept("true") ? Form.IS_TRUE : expect("Null", Form.IS_NULL);
      operands.set(0, isFalse ? operated(Form.NOT, List.of(left), left.span()) : left);
    } else if (accept("between")) {
      operands.add(expression(Level.CONCATENATION));
      form = expect("And", Form.BETWEEN);
      operands.add(expression(Level.CONCATENATION));
    } else if (accept("in")) {
      form = expect("(", Form.IN);
      operands.addAll(list(")"));
    } else if (accept("like")) {
      form = Form.LIKE;
      operands.add(expression(Level.CONCATENATION));
      if (accept("escape")) {
        operands.add(expression(Level.CONCATENATION));
      }
    } else if (negated) {
      throw expected("Between, In or Like");
    } else {
      return Optional.empty();
    }
    Syntax test = operated(form, operands, left.span());
    return Optional.of(negated ? operated(Form.NOT, List.of(test), left.span()) : test);
  }

  private Syntax prefix() {
    Span start = peek().span();
    if (accept("if")) {
      List<Syntax> parts = new ArrayList<>();
      do {
        parts.add(expect("Then", expression(Level.OR)));
        parts.add(expect("Else", expression(Level.OR)));
      } while (accept("if"));
      parts.add(expression(Level.OR));
      return operated(Form.IF, parts, start);
    }
    if (accept("not")) {
      return operated(Form.NOT, List.of(expression(Level.NOT)), start);
    }
    if (peek().is("-") || peek().is("+")) {
      Form sign = next().is("-") ? Form.NEGATE : Form.PLUS;
      return operated(sign, List.of(expression(Level.SIGN)), start);
    }
    Syntax value = primary();
    while (accept("[")) {
      List<Syntax> operands = new ArrayList<>(List.of(value));
      operands.addAll(list("]"));
      value = operated(Form.SUBSCRIPT, operands, start);
    }
    return value;
  }

  private Syntax primary() {
    Token token = peek();
    if (accept("(")) {
      return expect(")", expression(Level.OR));
    }
    String word = token.kind() == Token.Kind.WORD ? Names.fold(token.text()) : "";
    if (token.kind() == Token.Kind.SYMBOL
        || token.kind() == Token.Kind.END
        || KEYWORDS.contains(word)) {
      throw expected("a value");
    }
    position++;
    if (token.kind() == Token.Kind.NUMBER) {
      return new Syntax.Literal(
          Mismatch.at(token.span(), () -> Conversions.numberIn(token.text())), token.span());
    }
    if (token.kind() == Token.Kind.STRING) {
      return new Syntax.Literal(Scalars.text(token.text()), token.span());
    }
    Scalar constant = CONSTANTS.get(word);
    return constant == null
        ? named(new Text(token.text(), token.span()))
        : new Syntax.Literal(constant, token.span());
  }

  private Syntax named(Text name) {
    if (accept("(")) {
      // Count(*) is Count().
      boolean empty = accept("*") ? expect(")", true) : accept(")");
      List<Syntax> arguments = empty ? List.of() : list(")");
      return measured(new Syntax.Call(name, arguments, since(name.span())));
    }
    if (!accept(".")) {
      return Syntax.Name.of(name);
    }
    if (peek().kind() != Token.Kind.WORD && peek().kind() != Token.Kind.NAME) {
      throw expected("a column");
    }
    Token column = next();
    if (peek().is("(")) {
      return named(new Text(name.value() + "." + column.text(), since(name.span())));
    }
    return new Syntax.Name(
        Optional.of(name), new Text(column.text(), column.span()), since(name.span()));
  }

  private List<Syntax> list(String closing) {
    List<Syntax> items = new ArrayList<>();
    do {
      items.add(expression(Level.OR));
    } while (accept(","));
    return expect(closing, items);
  }

  private Syntax operated(Form form, List<Syntax> operands, Span start) {
    return measured(new Syntax.Operated(form, List.copyOf(operands), since(start)));
  }

  /** {@code a + b + c} deepens the tree without deepening the parser. */
  private Syntax measured(Syntax syntax) {
    int height =
        1
            + syntax.children().stream()
                .mapToInt(child -> heights.getOrDefault(child, 0))
                .max()
                .orElse(0);
    if (height > DEEPEST) {
      throw tooDeep(tokens.get(position - 1).span());
    }
    heights.put(syntax, height);
    return syntax;
  }

  private static Problem tooDeep(Span span) {
    return new Problem(
        span,
        "the expression is nested more than " + DEEPEST + " deep",
        "move parts of it into variables");
  }

  private Span since(Span start) {
    return start.through(tokens.get(position - 1).span());
  }

  private Token peek() {
    return tokens.get(position);
  }

  private Token next() {
    return tokens.get(position++);
  }

  private boolean accept(Infix infix) {
    return infix.spellings().stream().anyMatch(this::accept);
  }

  private boolean accept(String spelling) {
    boolean found = peek().is(spelling);
    position += found ? 1 : 0;
    return found;
  }

  /** Consumes the token that must follow what was just parsed, and passes that on. */
  private <T> T expect(String spelling, T parsed) {
    if (!accept(spelling)) {
      throw expected(Names.cite(spelling));
    }
    return parsed;
  }

  private Problem expected(String what) {
    Token found = peek();
    String actual =
        found.kind() == Token.Kind.END
            ? "the expression ends"
            : "found " + Names.cite(found.text());
    boolean twoWords =
        position > 0
            && found.kind() == Token.Kind.WORD
            && tokens.get(position - 1).kind() == Token.Kind.WORD;
    String hint =
        twoWords && what.equals("an operator")
            ? "a name with spaces goes in `backquotes`; text needs quotes inside YAML's own, as in"
                + " \"'some text'\""
            : "";
    return new Problem(
        found.span(),
        "expected " + what + ", but " + actual,
        ELSEWHERE.getOrDefault(Names.fold(found.text()), hint));
  }
}
