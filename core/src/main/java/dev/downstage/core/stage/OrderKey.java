package dev.downstage.core.stage;

import dev.downstage.core.algebra.SortKey;
import dev.downstage.core.diagnostic.Diagnostics;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.link.RowWork;
import dev.downstage.core.yaml.Item;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A key as written in {@code by}: {@code amount desc nulls first}. */
public record OrderKey(Text column, boolean descending, boolean nullsFirst) {
  private static final Pattern FORM =
      Pattern.compile(
          "\\s*`?(.+?)`?(?:\\s+(?:asc(?:ending)?|(desc)(?:ending)?))?(?:\\s+nulls\\s+(first|last))?\\s*",
          Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

  public static OrderKey read(Item item) {
    Text text = item.text();
    Matcher form = FORM.matcher(text.value());
    if (!form.matches()) {
      throw new Problem(
          text.span(), "a sort key is empty", "write it like: amount desc nulls first");
    }
    boolean descending = form.group(2) != null;
    boolean nullsFirst =
        form.group(3) == null ? !descending : form.group(3).equalsIgnoreCase("first");
    return new OrderKey(text.slice(form.start(1), form.end(1)), descending, nullsFirst);
  }

  public static List<Text> columns(List<OrderKey> keys) {
    return keys.stream().map(OrderKey::column).toList();
  }

  /** The keys that name a column. The others are reported. */
  public static List<SortKey> lower(List<OrderKey> keys, RowWork work, Diagnostics diagnostics) {
    return lower(keys, Collation.CODE_POINTS, work, diagnostics);
  }

  public static List<SortKey> lower(
      List<OrderKey> keys, Collation collation, RowWork work, Diagnostics diagnostics) {
    return keys.stream()
        .flatMap(key -> diagnostics.attempt(() -> key.lower(collation, work)).stream())
        .toList();
  }

  private SortKey lower(Collation collation, RowWork work) {
    return new SortKey(collation.key(work, column), descending, nullsFirst);
  }
}
