package dev.downstage.sql.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Fills a dialect's pattern, such as {@code substr({0}, {1})}. An operand gets parentheses unless
 * the pattern already sets it apart. A pattern has no AND or OR outside parentheses or a CASE.
 */
public final class Template {
  private static final Pattern SLOT = Pattern.compile("\\{(\\d)}");
  private static final Pattern OPENS =
      Pattern.compile(".*(\\(|, |WHEN |THEN |ELSE |FROM |BY )", Pattern.DOTALL);
  private static final Pattern CLOSES =
      Pattern.compile("(\\)|,| AS | THEN | ELSE | END| WHEN ).*", Pattern.DOTALL);

  private Template() {}

  public static Sql fill(String template, List<Sql> operands) {
    List<String> pieces = new ArrayList<>();
    List<Sql> children = new ArrayList<>();
    Matcher slot = SLOT.matcher(template);
    int position = 0;
    while (slot.find()) {
      String before = template.substring(position, slot.start());
      Sql operand = operands.get(Integer.parseInt(slot.group(1)));
      boolean setApart =
          OPENS.matcher(before).matches()
              && CLOSES.matcher(template.substring(slot.end())).matches();
      pieces.add(before);
      children.add(
          setApart || operand.binding() == Sql.Binding.ATOM
              ? operand
              : new Sql.Form(List.of("(", ")"), List.of(operand), Sql.Binding.ATOM));
      position = slot.end();
    }
    pieces.add(template.substring(position));
    return new Sql.Form(
        pieces, children, isAtom(template) ? Sql.Binding.ATOM : Sql.Binding.COMPARISON);
  }

  /** Whether the pattern is one call, or one CASE. */
  private static boolean isAtom(String template) {
    if (template.startsWith("CASE ")) {
      return template.endsWith(" END");
    }
    int depth = 0;
    for (int at = 0; at < template.length(); at++) {
      char letter = template.charAt(at);
      depth += letter == '(' ? 1 : letter == ')' ? -1 : 0;
      if (depth == 0 && (letter == ' ' || letter == '-')) {
        return false;
      }
    }
    return true;
  }
}
