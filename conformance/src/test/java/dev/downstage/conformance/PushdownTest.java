package dev.downstage.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.downstage.conformance.fixture.Database;
import dev.downstage.conformance.fixture.Flows;
import dev.downstage.conformance.fixture.Postgres;
import dev.downstage.conformance.fixture.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Where work runs in each mode, and what crosses between sites. */
class PushdownTest {
  private static final String REVENUE =
      """
      description: Revenue by region
      parameters:
        since: {type: date, default: 2024-01-01}
      stages:
        orders:    {type: source, connection: shop, table: sales.orders}
        countries: {type: source, file: data/countries.csv}
        recent:
          type: filter
          input: orders
          where: ordered_on >= since And status <> 'void'
        located:
          type: lookup
          input: recent
          references:
            - input: countries
              keys: {code: UpCase(country)}
              columns: [region]
              on_miss: reject
        priced:
          type: transformer
          input: located
          variables:
            net: price * (1 - discount)
          columns:
            region: region
            amount: {value: net, type: "decimal(15,2)"}
        totals:
          type: aggregator
          input: priced
          group_by: [region]
          columns: {revenue: Sum(amount), orders: Count()}
        report:  {type: target, input: totals, connection: shop, table: revenue_by_region, action: replace}
        unknown: {type: target, input: located.rejects, file: out/unknown_country.csv}
      """;

  /** No database writes a double as text in the way that flows define. */
  private static final String UNPUSHABLE =
      """
      stages:
        numbers: {type: source, connection: db, table: numbers}
        few: {type: filter, input: numbers, where: n <= 3}
        written: {type: transformer, input: few, columns: {text: "'#' : AsDouble(n) / 2"}}
        counted: {type: aggregator, input: written, columns: {last: Max(text), rows: Count()}}
        out: {type: target, input: counted, connection: db, table: result, action: replace}
      """;

  @TempDir Path folder;

  private Sandbox numbers(Database database, String flow) {
    database.execute(
        "CREATE TABLE numbers (n integer PRIMARY KEY, word text)",
        "INSERT INTO numbers SELECT n, 'w' || n FROM " + database.numbers(1, 5000));
    return new Sandbox(folder).connect(Map.of("db", database)).write("flow.yaml", flow);
  }

  private static List<Object> sites(Sandbox.Outcome run) {
    return run.list("stages").stream().map(stage -> stage.get("site")).toList();
  }

  @ParameterizedTest
  @MethodSource(Sites.EACH)
  void sortThenFilterMovesNoRowUnlessTheModeIsEtl(Database.Kind kind, String mode) {
    Database database = kind.create(folder);
    Sandbox project =
        numbers(
            database,
            """
            stages:
              numbers: {type: source, connection: db, table: numbers}
              sorted: {type: sort, input: numbers, by: [word desc]}
              large: {type: filter, input: sorted, where: n > 4997}
              out: {type: target, input: large, connection: db, table: result}
            """);
    String verdict = mode.equals("etl") ? "no pushdown" : "full pushdown";
    assertThat(project.downstage("compile", "flow.yaml", "--mode", mode).ok().out())
        .startsWith(verdict);
    Sandbox.Outcome run = project.downstage("run", "flow.yaml", "--mode", mode, "--json").ok();
    assertThat(run.json()).containsEntry("verdict", verdict);
    assertThat(Flows.transfers(run))
        .isEqualTo(mode.equals("etl") ? List.of("db>engine 5000", "engine>db 3") : List.of());
    assertThat(database.rows("SELECT * FROM result ORDER BY n"))
        .containsExactly("4998|w4998", "4999|w4999", "5000|w5000");
  }

  @ParameterizedTest
  @MethodSource(Sites.EACH)
  void aTableMeetsAFileAndFeedsATableAndAFile(Database.Kind kind, String mode) {
    Database shop = kind.create(folder);
    String sales = Postgres.newName();
    shop.execute(
        "CREATE SCHEMA " + sales,
        "CREATE TABLE "
            + sales
            + ".orders (id integer PRIMARY KEY, ordered_on date, status text, country"
            + " char(2), price numeric(10,2), discount numeric(3,2))",
        "INSERT INTO "
            + sales
            + """
            .orders VALUES (1, '2023-12-31', 'paid', 'de', 99, 0), (2, '2024-01-01', 'paid', 'de', 10.05, 0.5),
              (3, '2024-02-01', 'void', 'fr', 99, 0), (4, '2024-02-01', 'paid', 'FR', 20, 0.1), (5, '2024-02-01', NULL, 'fr', 99, 0),
              (6, '2024-03-01', 'paid', 'jp', 7, 0), (7, '2024-03-01', 'paid', 'xx', 1, 0), (8, '2024-03-01', 'paid', NULL, 2, 0)
            """);
    Sandbox project =
        new Sandbox(folder)
            .connect(Map.of("shop", shop))
            .write("flows/revenue.yaml", REVENUE.replace("sales.", sales + "."))
            .write("data/countries.csv", "code,region\nDE,Europe\nFR,Europe\nJP,Asia\nDE,Late\n");
    Sandbox.Outcome run =
        project.downstage("run", "flows/revenue.yaml", "--mode", mode, "--json").ok();

    assertThat(shop.rows("SELECT * FROM revenue_by_region ORDER BY 1"))
        .containsExactly("Asia|7.00|1", "Europe|23.03|2");
    assertThat(project.read("out/unknown_country.csv").lines())
        .containsExactlyInAnyOrder(
            "id,ordered_on,status,country,price,discount,error_code,error_text",
            "7,2024-03-01,paid,xx,1.00,0.00,lookup_miss,\"no row of \"\"countries\"\" matches\"",
            "8,2024-03-01,paid,,2.00,0.00,lookup_miss,\"no row of \"\"countries\"\" matches\"");
    assertThat(run.json())
        .containsEntry("verdict", (mode.equals("etl") ? "no" : "full") + " pushdown");
    assertThat(Flows.transfers(run))
        .isEqualTo(
            Map.of(
                    "etl",
                    List.of("shop>engine 8", "engine>shop 2"),
                    "source",
                    List.of("engine>shop 4", "shop>engine 2"),
                    "target",
                    List.of("engine>shop 4", "shop>engine 2"))
                .get(mode));
  }

  @ParameterizedTest
  @MethodSource(Sites.KINDS)
  void fallbackDecidesWhatBecomesOfUnpushableWork(Database.Kind kind) {
    Database database = kind.create(folder);
    Sandbox project = numbers(database, UNPUSHABLE);

    Sandbox.Outcome refused =
        project.downstage("run", "flow.yaml", "--mode", "target", "--fallback", "fail");
    assertThat(refused.code()).isEqualTo(3);
    assertThat(refused.err())
        .contains(
            "flow.yaml:4:3: stage \"written\": cannot be pushed down",
            "no exact form of writing a double as text");
    assertThat(
            project
                .downstage("compile", "flow.yaml", "--enable-elt-mode", "--fallback", "fail")
                .code())
        .isEqualTo(3);
    assertThat(project.downstage("run", "flow.yaml", "--fallback", "fail").code())
        .as("nothing is meant to be pushed in etl")
        .isZero();

    Sandbox.Outcome mixed =
        project.downstage("run", "flow.yaml", "--mode", "target", "--json").ok();
    assertThat(sites(mixed)).containsExactly("db", "db", "engine", "db", "db");
    assertThat(Flows.transfers(mixed)).containsExactly("db>engine 3", "engine>db 3");
    assertThat(database.rows("SELECT * FROM result")).containsExactly("#1.5|3");

    Sandbox.Outcome etl =
        project
            .downstage("run", "flow.yaml", "--mode", "target", "--fallback", "etl", "--json")
            .ok();
    assertThat(sites(etl)).containsExactly("db", "engine", "engine", "engine", "db");
    assertThat(database.rows("SELECT * FROM result")).containsExactly("#1.5|3");
  }

  @ParameterizedTest
  @CsvSource({
    "etl, from>engine 5000; engine>to 1",
    "source, from>to 1",
    "target, from>to 5000",
    "full, from>to 1"
  })
  void betweenDatabasesOnlyWhatIsNeededCrosses(String mode, String expected) {
    Database from = Postgres.newSchema();
    Database to = Postgres.newDatabase("");
    Sandbox project =
        numbers(
                from,
                """
                stages:
                  numbers: {type: source, connection: from, table: numbers}
                  total: {type: aggregator, input: numbers, columns: {total: Sum(n)}}
                  out: {type: target, input: total, connection: to, table: result}
                """)
            .connect(Map.of("from", from, "to", to));
    Sandbox.Outcome run = project.downstage("run", "flow.yaml", "--mode", mode, "--json").ok();
    assertThat(String.join("; ", Flows.transfers(run))).isEqualTo(expected);
    assertThat(run.out()).doesNotContain("word");
    assertThat(to.rows("SELECT * FROM result")).containsExactly("12502500");
  }

  @ParameterizedTest
  @MethodSource(Sites.KINDS)
  void workTablesGoToTheStagingSchemaAndAreGoneAfterwards(Database.Kind kind) {
    Database database = kind.create(folder);
    String schema = Postgres.newName();
    database.execute("CREATE SCHEMA " + schema);
    Sandbox project =
        new Sandbox(folder)
            .write(
                "downstage.yaml",
                "connections: {db: "
                    + database.definition().replace("}", ", staging_schema: " + schema + "}}"))
            .write("in.csv", "n\n1\n2\n")
            .write(
                "flow.yaml",
                """
                stages:
                  numbers: {type: source, file: in.csv}
                  large: {type: filter, input: numbers, where: n > 1}
                  out: {type: target, input: large, connection: db, table: result}
                """);
    assertThat(project.downstage("run", "flow.yaml", "--mode", "target", "--json").ok().out())
        .contains(schema);
    assertThat(database.rows("SELECT * FROM result")).containsExactly("2");
    assertThat(
            database.rows(
                "SELECT table_name FROM information_schema.tables WHERE table_schema = '"
                    + schema
                    + "'"))
        .isEmpty();
  }

  @Test
  void aReadOnlySourceGetsThePushdownThatNeedsNoObjects() {
    Database database = Postgres.newDatabase("");
    Sandbox project =
        numbers(
            database,
            """
            stages:
              sample: {type: source, connection: db, sql: "SELECT n, random() < 0.5 AS heads FROM numbers"}
              few: {type: filter, input: sample, where: n <= 1000}
              tossed: {type: filter, input: few, outputs: {heads: heads, tails: Not heads}}
              all: {type: funnel, inputs: [tossed.heads, tossed.tails]}
              total: {type: aggregator, input: all, columns: {total: Sum(n)}}
              out: {type: target, input: total, file: out.csv}
            """);
    database.execute(
        "ALTER DATABASE "
            + database.rows("SELECT current_database()").get(0)
            + " SET default_transaction_read_only = on");
    Sandbox.Outcome run = project.downstage("run", "flow.yaml", "--mode", "source", "--json").ok();
    assertThat(Flows.transfers(run)).containsExactly("db>engine 1000");
    assertThat(project.read("out.csv")).isEqualTo("total\n500500\n");
  }

  @Test
  void textWorkLeavesADatabaseThatIsNotUnicode() {
    Database database = Postgres.newDatabase("ENCODING 'WIN1252' LOCALE 'C'");
    database.execute("CREATE TABLE words (word text)", "INSERT INTO words VALUES ('€'), ('é')");
    Sandbox project =
        new Sandbox(folder)
            .connect(Map.of("db", database))
            .write(
                "flow.yaml",
                """
                stages:
                  words: {type: source, connection: db, table: words}
                  last: {type: aggregator, input: words, columns: {word: Max(word)}}
                  out: {type: target, input: last, connection: db, table: result}
                """);
    assertThat(project.downstage("run", "flow.yaml", "--mode", "target", "--json").ok().out())
        .contains("encoding is not UTF8");
    assertThat(database.rows("SELECT * FROM result")).containsExactly("€");
  }
}
