package dev.downstage.conformance.generator;

import dev.downstage.conformance.cases.Case;
import dev.downstage.conformance.cases.Grid;
import dev.downstage.core.type.Declaration;
import dev.downstage.core.type.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A small table, and the link of its source. Values are few, so that keys match and rows tie. */
record RandomTable(Case.Given given, Port port) {
  private record Domain(Type type, Family family, List<String> values) {}

  private static final List<Domain> DOMAINS =
      List.of(
          new Domain(Type.INT32, Family.NUMBER, List.of("-1", "0", "1", "2")),
          new Domain(Type.INT64, Family.NUMBER, List.of("0", "1", "2", "300")),
          new Domain(new Type.Decimal(6, 2), Family.NUMBER, List.of("0", "1", "1.5", "-2.25")),
          new Domain(Type.STRING, Family.TEXT, List.of("a", "A", "a ", "", "B", "é")),
          new Domain(Type.STRING, Family.TEXT, List.of("0", "1", "2", "a", "")),
          new Domain(Type.DATE, Family.DATE, List.of("2000-01-01", "2024-02-29", "1999-12-31")),
          new Domain(
              Type.TIMESTAMP, Family.DATE, List.of("2000-01-01 00:00:00", "2000-01-01 00:00:00.5")),
          new Domain(Type.BOOLEAN, Family.BOOLEAN, List.of("true", "false")));

  static RandomTable named(String name, Dice dice) {
    Map<String, Declaration> columns = new LinkedHashMap<>();
    List<Port.Field> fields = new ArrayList<>();
    List<List<@Nullable String>> rows = new ArrayList<>();
    for (int left = dice.oneIn(12) ? 0 : dice.between(3, 8); left > 0; left--) {
      rows.add(new ArrayList<>());
    }
    for (int left = dice.between(2, 4); left > 0; left--) {
      Domain domain = dice.pick(DOMAINS);
      String column = name + "_" + (fields.size() + 1);
      boolean nullable = !dice.oneIn(4);
      columns.put(column, new Declaration(domain.type(), nullable));
      fields.add(new Port.Field(column, domain.family()));
      rows.forEach(row -> row.add(nullable && dice.oneIn(4) ? null : dice.pick(domain.values())));
    }
    // The numbers run against the stored order, which must never decide anything.
    String id = name + "_id";
    columns.put(id, new Declaration(Type.INT32, false));
    fields.add(new Port.Field(id, Family.NUMBER));
    for (int index = 0; index < rows.size(); index++) {
      rows.get(index).add(String.valueOf(rows.size() - index));
    }
    List<String> key = dice.oneIn(3) ? List.of() : List.of(id);
    return new RandomTable(
        new Case.Given(new Grid(columns, rows), key, Map.of(), Map.of(), Map.of()),
        new Port(name, List.copyOf(fields)));
  }
}
