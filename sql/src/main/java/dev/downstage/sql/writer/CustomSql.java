package dev.downstage.sql.writer;

import dev.downstage.core.catalog.CustomQuery;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Span;
import dev.downstage.sql.dialect.Dialect;
import dev.downstage.sql.dialect.Quirk;
import dev.downstage.sql.dialect.Refusal;
import dev.downstage.sql.tree.Lexicon;
import dev.downstage.sql.tree.Printer;
import dev.downstage.sql.tree.Sql;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Prepares a user's query for nesting. It is never rewritten: it is only scanned for where its
 * quotes and comments are, so that a parameter stays one value and the text stays one query.
 */
public final class CustomSql {
  /** The statements that are sure to leave a transaction open where definitions commit it. */
  private static final Pattern DATA_STATEMENT =
      Pattern.compile("(?i)(insert|update|delete|replace|select|with|do|call)\\b");

  private static final Pattern TRANSACTION_CONTROL =
      Pattern.compile("(?i)(begin|start|commit|end|rollback|abort|prepare)\\b");
  private static final Pattern COMMENT_MARK = Pattern.compile("/\\*|\\*/");

  private enum Region {
    CODE,
    QUOTED,
    COMMENT
  }

  private CustomSql() {}

  /** Throws a {@link Problem} if the text cannot be nested safely. */
  public static String write(CustomQuery query, Dialect dialect) {
    StringBuilder skeleton = new StringBuilder();
    Map<Integer, CustomQuery.Piece> placeholders = new HashMap<>();
    for (CustomQuery.Piece piece : query.pieces()) {
      if (piece instanceof CustomQuery.Verbatim verbatim) {
        skeleton.append(verbatim.text());
      } else {
        placeholders.put(skeleton.length(), piece);
        skeleton.append('?');
      }
    }
    Region[] regions = regions(skeleton.toString(), dialect.lexicon(), query.span());
    int end = end(skeleton.toString(), regions, query.span());
    StringBuilder result = new StringBuilder();
    for (int at = 0; at < end; at++) {
      CustomQuery.Piece piece = placeholders.get(at);
      result.append(
          piece == null || regions[at] == Region.COMMENT
              ? String.valueOf(skeleton.charAt(at))
              : fill(piece, regions[at], dialect));
    }
    return result.toString().strip();
  }

  /** As {@link #write}, for a statement of any kind but one that would commit or roll back. */
  static String writeStatement(CustomQuery statement, Dialect dialect, boolean afterWrites) {
    String text = write(statement, dialect);
    Region[] regions = regions(text, dialect.lexicon(), statement.span());
    int start =
        IntStream.range(0, text.length())
            .filter(at -> regions[at] != Region.COMMENT && !Character.isWhitespace(text.charAt(at)))
            .findFirst()
            .orElse(0);
    if (TRANSACTION_CONTROL.matcher(text).region(start, text.length()).lookingAt()) {
      throw new Problem(
          statement.span(),
          "a trigger cannot end the run's transaction",
          "it is committed with the targets");
    }
    if (afterWrites
        && dialect.has(Quirk.DEFINITIONS_COMMIT)
        && !DATA_STATEMENT.matcher(text).region(start, text.length()).lookingAt()) {
      throw new Problem(
          statement.span(),
          "in "
              + dialect.product()
              + " such a statement would commit the targets before the run has succeeded",
          "after a stage, only read or change rows");
    }
    return text;
  }

  private static String fill(CustomQuery.Piece piece, Region region, Dialect dialect) {
    if (region == Region.QUOTED) {
      Span span =
          piece instanceof CustomQuery.Value value
              ? value.span()
              : ((CustomQuery.Identifier) piece).span();
      throw new Problem(
          span,
          "a parameter cannot stand inside quotes",
          "remove them: it becomes a literal or a quoted name by itself");
    }
    if (piece instanceof CustomQuery.Value value) {
      try {
        // Spaces or parentheses keep a minus sign or a quote from joining what stands before it.
        Sql literal = dialect.literal(value.constant());
        String text = Printer.print(literal, dialect.lexicon()).text();
        return literal.binding() == Sql.Binding.ATOM ? " " + text + " " : "(" + text + ")";
      } catch (Refusal refusal) {
        throw new Problem(value.span(), String.valueOf(refusal.getMessage()));
      }
    }
    return Printer.print(Sql.table(((CustomQuery.Identifier) piece).name()), dialect.lexicon())
        .text();
  }

  /** Where the query ends: at a closing semicolon, if there is one. */
  private static int end(String text, Region[] regions, Span span) {
    int end = text.length();
    int depth = 0;
    for (int at = 0; at < text.length() && depth >= 0; at++) {
      char letter = text.charAt(at);
      boolean isCode = regions[at] == Region.CODE;
      if (isCode && letter == ';') {
        end = Math.min(end, at);
      } else if (at > end && regions[at] != Region.COMMENT && !Character.isWhitespace(letter)) {
        throw new Problem(
            span,
            "the SQL holds more than one statement",
            "a source is one query, and a trigger one statement");
      } else if (isCode) {
        depth += letter == '(' ? 1 : letter == ')' ? -1 : 0;
      }
    }
    if (depth != 0) {
      throw new Problem(span, "the SQL's parentheses do not pair up");
    }
    return end;
  }

  private static Region[] regions(String text, Lexicon lexicon, Span span) {
    Region[] regions = new Region[text.length()];
    Arrays.fill(regions, Region.CODE);
    Matcher opening = lexicon.opening().matcher(text);
    for (int position = 0; opening.find(position); ) {
      String mark = opening.group();
      position = closing(text, mark, opening.end(), lexicon);
      if (position < 0) {
        throw new Problem(span, "the SQL never closes a " + mark);
      }
      Arrays.fill(
          regions,
          opening.start(),
          position,
          endsWithLine(mark) || mark.equals("/*") ? Region.COMMENT : Region.QUOTED);
    }
    return regions;
  }

  private static boolean endsWithLine(String mark) {
    return mark.equals("--") || mark.equals("#");
  }

  /** The offset past what closes the mark, or -1. */
  private static int closing(String text, String mark, int from, Lexicon lexicon) {
    if (endsWithLine(mark)) {
      return IntStream.range(from, text.length())
          .filter(at -> text.charAt(at) == '\n' || text.charAt(at) == '\r')
          .findFirst()
          .orElse(text.length());
    }
    if (mark.equals("/*") && lexicon.commentsNest()) {
      Matcher next = COMMENT_MARK.matcher(text).region(from, text.length());
      int depth = 1;
      while (depth > 0 && next.find()) {
        depth += next.group().equals("/*") ? 1 : -1;
      }
      return depth == 0 ? next.end() : -1;
    }
    if (mark.equalsIgnoreCase("e'") || (lexicon.backslashEscapes() && mark.matches("['\"]"))) {
      String quote = mark.substring(mark.length() - 1);
      Matcher rest =
          Pattern.compile("(?s)(?:[^Q\\\\]++|\\\\.|QQ)*+Q".replace("Q", quote))
              .matcher(text)
              .region(from, text.length());
      return rest.lookingAt() ? rest.end() : -1;
    }
    int closing = text.indexOf(mark.equals("/*") ? "*/" : mark, from);
    return closing < 0 ? -1 : closing + mark.length();
  }
}
