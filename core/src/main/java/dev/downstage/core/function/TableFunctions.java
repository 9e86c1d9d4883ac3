package dev.downstage.core.function;

import dev.downstage.core.compute.ErrorCode;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lookups in a table that is written out in the call. */
final class TableFunctions {
  private static final int MOST_ENTRIES = 1000;
  private static final String EXAMPLE = "\"('off' = 0; 'on' = 1;)\")";
  private static final Pattern ENTRY =
      Pattern.compile("\\G\\s*+(?:'([^']*+)'|\"([^\"]*+)\")\\s*+=\\s*+(-?[0-9]{1,18})\\s*+(?:;|$)");

  static final List<Definition> ALL =
      Stream.of(
              new Range("Int16", Short.MIN_VALUE, Short.MAX_VALUE, Type.INT16),
              new Range("Uint32", 0, 0xFFFF_FFFFL, Type.INT64))
          .flatMap(
              range ->
                  Stream.of(
                      Texts.define(
                          "Lookup" + range.name() + "FromString(text, table)",
                          "The first number that the table pairs with the text. A miss is a row"
                              + " error.",
                          "Lookup" + range.name() + "FromString('on', " + EXAMPLE,
                          texts -> find(texts, texts.text(0), range, Entry::text, Entry::number)),
                      Texts.define(
                          "LookupStringFrom" + range.name() + "(number, table)",
                          "The first text that the table pairs with the number. A miss is a row"
                              + " error.",
                          "LookupStringFrom" + range.name() + "(1, " + EXAMPLE,
                          texts ->
                              find(
                                  texts,
                                  texts.share(texts.in().whole(0)),
                                  range,
                                  Entry::number,
                                  Entry::text))))
          .toList();

  private record Range(String name, long least, long most, Type type) {}

  private record Entry(Scalar text, Scalar number) {}

  private TableFunctions() {}

  private static Scalar find(
      Texts texts,
      Scalar key,
      Range range,
      Function<Entry, Scalar> from,
      Function<Entry, Scalar> to) {
    List<Scalar.When> branches =
        entries(texts.in(), range).stream()
            .map(entry -> new Scalar.When(Texts.equal(key, from.apply(entry)), to.apply(entry)))
            .toList();
    Scalar found = Scalars.choose(branches, Scalars.nullOf(branches.get(0).value().type()));
    return texts
        .in()
        .row()
        .requireResult(key, found, ErrorCode.INVALID_VALUE, "the value is not in the table");
  }

  private static List<Entry> entries(Arguments in, Range range) {
    String table = in.constantText(1).strip();
    boolean enclosed = table.startsWith("(") && table.endsWith(")");
    String inside = enclosed ? table.substring(1, table.length() - 1).strip() : "";
    List<Entry> entries = new ArrayList<>();
    Matcher entry = ENTRY.matcher(inside);
    int read = 0;
    while (entry.find()) {
      long number = Long.parseLong(entry.group(3));
      if (number < range.least() || number > range.most()) {
        throw in.problem(1, number + " is not from " + range.least() + " to " + range.most(), "");
      }
      if (entries.size() == MOST_ENTRIES) {
        throw in.problem(
            1, "the table has more than " + MOST_ENTRIES + " entries", "use a lookup stage");
      }
      entries.add(
          new Entry(
              Scalars.text(entry.group(entry.group(1) == null ? 2 : 1)),
              new Scalar.Constant(range.type(), number)));
      read = entry.end();
    }
    if (entries.isEmpty() || read < inside.length()) {
      throw in.problem(
          1,
          "entry " + (entries.size() + 1) + " of the table cannot be read",
          "write it like ('off' = 0; 'on' = 1;)");
    }
    return entries;
  }
}
