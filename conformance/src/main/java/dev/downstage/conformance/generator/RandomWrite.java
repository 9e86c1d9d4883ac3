package dev.downstage.conformance.generator;

import dev.downstage.conformance.fixture.Database;
import dev.downstage.conformance.fixture.Sandbox;
import dev.downstage.core.algebra.Graph;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A table, some rows, a way to write them, and what doing so row by row would leave. That owes
 * nothing to the product. Columns are {@code k} and {@code j}, which are the key, and then {@code
 * a} and {@code b}.
 *
 * @param mode a write mode, or {@code operation}
 * @param keyed whether the table has a primary key; if not, its keys may be NULL or repeated
 * @param partial whether an update sets only {@code a}
 * @param checked whether rows with a negative {@code a} break a constraint, and are dropped
 */
public record RandomWrite(
    long seed,
    String mode,
    String action,
    KeyType keyType,
    boolean keyed,
    boolean partial,
    boolean checked,
    List<Row> stored,
    List<Asked> incoming) {
  /** NULL is spelled out. */
  record Row(String k, String j, String a, String b) {
    boolean matches(Row other) {
      return k.equals(other.k) && j.equals(other.j);
    }

    List<String> cells() {
      return List.of(k, j, a, b);
    }
  }

  record Asked(String operation, Row row) {}

  /**
   * @param distinct values that every collation tells apart
   * @param alike values that only a flow does
   */
  record KeyType(String name, List<String> distinct, List<String> alike) {}

  private static final String NULL = "NULL";

  private static final List<KeyType> KEY_TYPES =
      List.of(
          new KeyType("integer", List.of("0", "1", "-2"), List.of()),
          new KeyType("varchar(9)", List.of("a", "0", "", "it's"), List.of("A", "a ", "á")),
          new KeyType("date", List.of("2000-01-01", "2024-02-29", "1582-10-20"), List.of()),
          new KeyType("decimal(5,2)", List.of("0.00", "1.50", "-1.05"), List.of()));

  public static RandomWrite of(long seed) {
    Dice dice = new Dice(seed);
    String mode =
        dice.pick(
            "insert",
            "insert_new",
            "update",
            "upsert",
            "upsert",
            "delete",
            "delete_insert",
            "operation",
            "operation");
    KeyType type = dice.pick(KEY_TYPES);
    boolean keyed = dice.oneIn(2);
    List<String> keys = new ArrayList<>(type.distinct());
    keys.addAll(keyed ? List.of() : Stream.concat(type.alike().stream(), Stream.of(NULL)).toList());
    Function<List<String>, Row> row =
        amounts ->
            new Row(
                dice.pick(keys),
                keyed || !dice.oneIn(4) ? dice.pick("0", "1") : NULL,
                dice.pick(amounts),
                dice.pick("x", "y", "z", NULL));
    List<Row> stored = new ArrayList<>();
    for (int left = dice.oneIn(6) ? 0 : dice.between(1, 8); left > 0; left--) {
      Row next = row.apply(List.of("100", "200", NULL));
      stored.addAll(keyed && stored.stream().anyMatch(next::matches) ? List.of() : List.of(next));
    }
    List<Asked> incoming = new ArrayList<>();
    for (int left = dice.oneIn(8) ? 0 : dice.between(1, 16); left > 0; left--) {
      incoming.add(
          new Asked(
              dice.pick("insert", "update", "upsert", "delete"),
              row.apply(List.of("1", "2", "3", "-1", NULL))));
    }
    boolean updates = List.of("update", "upsert", "operation").contains(mode);
    return new RandomWrite(
        seed,
        mode,
        mode.matches("update|delete") || !dice.oneIn(4)
            ? "append"
            : dice.pick("truncate", "replace"),
        type,
        keyed,
        updates && dice.oneIn(3),
        dice.oneIn(3),
        stored,
        incoming);
  }

  /**
   * Runs it between databases and in a mode that the seed picks, and fails if the table or a count
   * differs.
   */
  public void verify(Path folder) {
    Dice dice = new Dice(~seed);
    List<Database.Kind> kinds = Database.Kind.available();
    Database target = kinds.get((int) (seed % kinds.size())).create(folder);
    Database source = dice.oneIn(2) ? target : dice.pick(kinds).create(folder);
    String columns = "k " + keyType.name() + ", j integer, a integer" + "%s, b varchar(9)";
    target.execute(
        "CREATE TABLE t ("
            + columns.formatted(checked ? " CHECK (a >= 0)" : "")
            + (keyed ? ", PRIMARY KEY (k, j))" : ")"));
    source.execute(
        "CREATE TABLE src (n integer PRIMARY KEY, op varchar(9), " + columns.formatted("") + ")");
    fill(target, "t", stored.stream().map(Row::cells).toList());
    fill(
        source,
        "src",
        Graph.reversed(
            IntStream.range(0, incoming.size())
                .mapToObj(
                    index ->
                        Stream.concat(
                                Stream.of("" + index, incoming.get(index).operation()),
                                incoming.get(index).row().cells().stream())
                            .toList())
                .toList()));
    String settings =
        dice.pick("etl", "source", "target", "full", "auto")
            + " "
            + dice.pick("nested", "nested", "view", "table", "advanced");
    Sandbox.Outcome run =
        new Sandbox(folder)
            .connect(Map.of("src", source, "db", target))
            .write("flow.yaml", flow())
            .downstage(
                "run",
                "flow.yaml",
                "--json",
                "--mode",
                settings.split(" ", -1)[0],
                "--materialization",
                settings.split(" ", -1)[1]);
    Model model = new Model();
    String expected = model.outcome();
    String actual =
        run.code() != 0
            ? run.err()
            : target.rows("SELECT * FROM t").stream().sorted().toList()
                + " "
                + Stream.of("inserted", "updated", "deleted")
                    .map(run.list("targets").get(0)::get)
                    .toList();
    if (!expected.equals(actual)) {
      throw new AssertionError(
          source.kind()
              + " to "
              + target.kind()
              + ", "
              + settings
              + ": "
              + this
              + "\n  expected: "
              + expected
              + "\n    actual: "
              + actual);
    }
  }

  private String flow() {
    return """
    stages:
      src: {type: source, connection: src, table: src}
      rows: {type: copy, input: src, columns: [k, j, a, b%s]}
      t: {type: target, input: rows, connection: db, table: t, action: %s, %s%s%s%s}
    """
        .formatted(
            mode.equals("operation") ? ", op" : "",
            action.equals("replace") && !keyed && !checked ? "truncate" : action,
            mode.equals("operation") ? "operation: op" : "write: " + mode,
            keyed || mode.equals("insert") ? "" : ", keys: [k, j]",
            partial ? ", update_columns: [a]" : "",
            checked || mode.matches("insert|operation") ? ", on_error: drop" : "");
  }

  private static void fill(Database database, String table, List<List<String>> rows) {
    database.execute(
        rows.stream()
            .map(
                row ->
                    row.stream()
                        .map(cell -> cell.equals(NULL) ? cell : "'" + cell.replace("'", "''") + "'")
                        .collect(Collectors.joining(", ")))
            .map(values -> "INSERT INTO " + table + " VALUES (" + values + ")")
            .toArray(String[]::new));
  }

  /** The table, with what is known of where each row came from. */
  private final class Model {
    private enum Age {
      OLD,
      UPDATED,
      NEW
    }

    private record Held(Row row, Age age) {}

    private final List<Held> table = new ArrayList<>();
    private long deleted;

    String outcome() {
      stored.stream()
          .filter(unused -> action.equals("append"))
          .forEach(row -> table.add(new Held(row, Age.OLD)));
      incoming.forEach(
          asked -> apply(mode.equals("operation") ? asked.operation() : mode, asked.row()));
      Function<Age, Long> count = age -> table.stream().filter(held -> held.age() == age).count();
      return table.stream().map(held -> String.join("|", held.row().cells())).sorted().toList()
          + " "
          + List.of(count.apply(Age.NEW), count.apply(Age.UPDATED), deleted);
    }

    private void apply(String operation, Row row) {
      if (checked && row.a().startsWith("-") && !operation.equals("delete")) {
        return;
      }
      if (operation.startsWith("delete")) {
        deleted +=
            table.stream().filter(held -> held.row().matches(row) && held.age() != Age.NEW).count();
        table.removeIf(held -> held.row().matches(row));
      }
      boolean found = table.stream().anyMatch(held -> held.row().matches(row));
      if (operation.startsWith("up")) {
        table.replaceAll(
            held ->
                held.row().matches(row)
                    ? new Held(
                        new Row(row.k(), row.j(), row.a(), partial ? held.row().b() : row.b()),
                        held.age() == Age.NEW ? Age.NEW : Age.UPDATED)
                    : held);
      }
      if (!operation.matches("update|delete") && (!found || (mode.equals("insert") && !keyed))) {
        table.add(new Held(row, Age.NEW));
      }
    }
  }
}
