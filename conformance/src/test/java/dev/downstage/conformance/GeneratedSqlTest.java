package dev.downstage.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.downstage.conformance.fixture.Database;
import dev.downstage.conformance.fixture.Sandbox;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What rows cannot show: that the SQL stays small, and that PostgreSQL can plan it well. */
class GeneratedSqlTest {
  private static final String PEOPLE =
      """
      CREATE TABLE people (code text PRIMARY KEY, name text);
      INSERT INTO people SELECT 'k' || n, nullif('n' || n, 'n1') FROM generate_series(1, 5000) AS n;
      CREATE TABLE others (LIKE people INCLUDING INDEXES);
      INSERT INTO others SELECT * FROM people;
      ANALYZE people, others;
      CREATE TABLE result (code text, name text)
      """;

  private static final String NUMBERS =
      "CREATE TABLE numbers (n bigint PRIMARY KEY); INSERT INTO numbers VALUES (1), (150), (300)";

  @TempDir Path folder;

  @Test
  void equalityOnATextKeyUsesItsIndex() {
    assertThat(
            explain(
                """
                people: {type: source, connection: db, table: people}
                last: {type: filter, input: people, where: code = 'k7'}
                """))
        .contains("Index Scan using people_pkey", "Index Cond");
  }

  @Test
  void fewRowsFindTheirMatchesThroughTheIndexOfATextKey() {
    assertThat(
            explain(
                """
                people: {type: source, connection: db, table: people}
                one: {type: filter, input: people, where: name = 'n7'}
                sought: {type: copy, input: one, columns: [code]}
                others: {type: source, connection: db, table: others}
                last: {type: join, inputs: [sought, others], keys: [code]}
                """))
        .contains("Index Scan using others_pkey", "Index Cond");
  }

  @Test
  void manyRowsAreJoinedOnATextKeyByHashing() {
    assertThat(
            explain(
                """
                people: {type: source, connection: db, table: people}
                others: {type: source, connection: db, table: others}
                codes: {type: copy, input: others, columns: [code]}
                last: {type: join, inputs: [people, codes], keys: [code]}
                """))
        .contains("Hash Join");
  }

  @Test
  void keysWhoseNullsMatchAreHashedToo() {
    assertThat(
            explain(
                """
                people: {type: source, connection: db, table: people}
                others: {type: source, connection: db, table: others}
                names: {type: copy, input: others, columns: [name]}
                last: {type: join, inputs: [people, names], kind: full, keys: [name], nulls_match: true}
                """))
        .contains("Hash Full Join")
        .containsPattern("Hash Cond: .*COALESCE");
  }

  @ParameterizedTest
  @MethodSource(Sites.KINDS)
  void chainedVariablesGiveSqlOfLinearSize(Database.Kind kind) {
    Database database = create(kind, NUMBERS);
    assertThat((double) sql(database, variables(200)).length())
        .isLessThan(2.2 * sql(database, variables(100)).length());
    downstage("run", database, variables(200));
    assertThat(database.rows("SELECT n, v FROM result ORDER BY n"))
        .containsExactly("150|200", "300|300");
  }

  @ParameterizedTest
  @MethodSource(Sites.KINDS)
  void chainedFunnelsGiveSqlThatDoesNotDouble(Database.Kind kind) {
    Database database = create(kind, NUMBERS);
    assertThat(sql(database, funnels(10)).length())
        .isLessThan(4 * sql(database, funnels(5)).length());
    downstage("run", database, funnels(5));
    assertThat(database.rows("SELECT n FROM result ORDER BY n")).containsExactly("1", "150", "300");
  }

  /** Each variable mentions the one before it twice. The last is the greater of n and the count. */
  private static String variables(int count) {
    return """
    numbers: {type: source, connection: db, table: numbers}
    chain: {type: transformer, input: numbers, variables: {v0: n%s}, columns: {n: n, v: v%d}}
    last: {type: filter, input: chain, where: v > 0 And v < 2 * n}
    """
        .formatted(repeat(count, ", v%2$d: If v%1$d < %2$d Then %2$d Else v%1$d"), count);
  }

  private static String funnels(int count) {
    return "f0: {type: source, connection: db, table: numbers}\n"
        + repeat(count, "f%2$d: {type: funnel, inputs: [f%1$d, f%1$d], kind: sequence}\n")
        + "last: {type: remove_duplicates, input: f%d, keys: [n]}\n".formatted(count);
  }

  /** Fills the pattern with 0 and 1, then with 1 and 2, and so on. */
  private static String repeat(int count, String pattern) {
    return IntStream.range(0, count)
        .mapToObj(index -> pattern.formatted(index, index + 1))
        .collect(Collectors.joining());
  }

  private Database create(Database.Kind kind, String tables) {
    Database database = kind.create(folder);
    database.execute(tables);
    return database;
  }

  private String explain(String stages) {
    Database database = create(Database.Kind.POSTGRES, PEOPLE);
    // A merge join would do as well, but it must not hide a join that cannot be hashed.
    Database planner =
        new Database(database.kind(), database.url() + "&options=-c%20enable_mergejoin=off");
    return String.join("\n", planner.rows("EXPLAIN " + sql(database, stages)));
  }

  /** The statement that fills the target. */
  private String sql(Database database, String stages) {
    return downstage("compile", database, stages).list("steps").stream()
        .map(step -> String.valueOf(step.get("sql")))
        .filter(sql -> sql.startsWith("INSERT"))
        .findFirst()
        .orElseThrow();
  }

  private Sandbox.Outcome downstage(String command, Database database, String stages) {
    String target = "result: {type: target, input: last, connection: db, table: result}";
    return new Sandbox(folder)
        .connect(Map.of("db", database))
        .write("flow.yaml", "stages:\n" + (stages + target).indent(2))
        .downstage(command, "flow.yaml", "--mode", "source", "--fallback", "fail", "--json")
        .ok();
  }
}
