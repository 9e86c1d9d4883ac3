package dev.downstage.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.downstage.conformance.fixture.Database;
import dev.downstage.conformance.fixture.Flows;
import dev.downstage.conformance.fixture.Postgres;
import dev.downstage.conformance.fixture.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What a run asks for when its user lacks a right, and what different users of one database share.
 */
class PermissionsTest {
  private static final Pattern GRANT = Pattern.compile("GRANT [^;\n]*;");
  private static final String FLOW =
      """
      stages:
        orders: {type: source, connection: db, table: orders}
        names: {type: source, file: names.csv}
        paid: {type: filter, input: orders, where: amount > 0}
        joined: {type: join, inputs: [paid, names], keys: [person]}
        keyed: {type: surrogate_key, input: joined, column: id, key_source: {connection: db, sequence: ids}}
        kept: {type: target, input: paid, connection: db, table: kept, action: truncate}
        made: {type: target, input: keyed, connection: db, table: made}
      """;

  @TempDir Path folder;
  private Database database;
  private String name;

  static Stream<Database.Kind> servers() {
    return Sites.kinds().stream().filter(kind -> kind != Database.Kind.DUCKDB);
  }

  private boolean isPostgres() {
    return database.kind() == Database.Kind.POSTGRES;
  }

  private void given(Database.Kind kind) {
    database = kind == Database.Kind.POSTGRES ? Postgres.newDatabase("") : kind.create(folder);
    name = database.rows(isPostgres() ? "SELECT current_database()" : "SELECT database()").get(0);
    database.execute(
        "CREATE TABLE orders (person integer, amount integer)",
        "CREATE TABLE people (person integer, age integer)",
        "CREATE TABLE kept (person integer, amount integer)",
        "CREATE SEQUENCE ids",
        "INSERT INTO orders VALUES (1, 10), (1, 0), (2, 30)",
        "INSERT INTO people VALUES (1, 41), (2, 42)",
        "INSERT INTO kept VALUES (0, 0)");
    if (isPostgres()) {
      database.execute(
          "REVOKE TEMPORARY ON DATABASE " + name + " FROM PUBLIC",
          "REVOKE ALL ON SCHEMA public FROM PUBLIC");
    }
  }

  /** The connection of a new user who has just these rights. */
  private String user(List<String> rights) {
    String user = Postgres.newName();
    database.execute(
        isPostgres()
            ? "CREATE USER " + user + " PASSWORD 'sesame'"
            : "CREATE USER " + user + " IDENTIFIED BY 'sesame'");
    rights.forEach(right -> database.execute("GRANT " + right + " TO " + user));
    return "{url: \""
        + database.url()
        + (isPostgres() ? "?" : "&")
        + "user="
        + database.kind().user()
        + "\", user: "
        + user
        + ", password: sesame}";
  }

  private List<String> reading(String... tables) {
    return Stream.concat(
            Stream.of("USAGE ON SCHEMA public").filter(unused -> isPostgres()),
            Stream.of(tables).map(table -> "SELECT ON " + table))
        .toList();
  }

  private Sandbox project(String connections, String flow) {
    return new Sandbox(folder)
        .write("downstage.yaml", "connections: {" + connections + "}")
        .write("names.csv", "person,name\n1,Ann\n2,Bo\n")
        .write("flow.yaml", flow);
  }

  @ParameterizedTest
  @MethodSource("servers")
  void eachMissingRightIsAskedForBeforeAnythingChanges(Database.Kind kind) {
    given(kind);
    List<String> rights =
        isPostgres()
            ? List.of(
                "USAGE ON SCHEMA public",
                "CREATE ON SCHEMA public",
                "TEMPORARY ON DATABASE " + name,
                "SELECT ON orders",
                "INSERT ON kept",
                "DELETE ON kept",
                "USAGE ON SEQUENCE ids")
            : List.of(
                "SELECT ON *",
                "CREATE VIEW ON *",
                "DROP ON *",
                "CREATE TEMPORARY TABLES ON *",
                "CREATE ON *",
                "INSERT ON *",
                "DELETE ON kept");
    for (String lacking : rights) {
      Sandbox project =
          project(
              "db: " + user(rights.stream().filter(right -> !right.equals(lacking)).toList()),
              "settings: {mode: target, materialization: view}\n" + FLOW);
      List<String> tables = database.tables();
      List<String> kept = database.rows("SELECT * FROM kept");
      Sandbox.Outcome checked = project.downstage("check", "flow.yaml");
      assertThat(checked.code()).as("without %s", lacking).isEqualTo(2);
      assertThat(project.downstage("run", "flow.yaml").err()).isEqualTo(checked.err());
      assertThat(database.tables()).isEqualTo(tables);
      assertThat(database.rows("SELECT * FROM kept")).isEqualTo(kept);
      List<String> grants = GRANT.matcher(checked.err()).results().map(MatchResult::group).toList();
      assertThat(grants)
          .as(checked.err())
          .isNotEmpty()
          .allMatch(grant -> grant.contains(" " + lacking.replaceFirst(" ON .*", " ON ")));
      database.execute(grants.toArray(String[]::new));
      project.downstage("run", "flow.yaml").ok();
      database.execute("DROP TABLE made");
    }
  }

  @ParameterizedTest
  @MethodSource("servers")
  void aUserWhoMayOnlyReadStillGetsSourcePushdown(Database.Kind kind) {
    given(kind);
    Sandbox project =
        project(
            "db: " + user(reading("orders", "people")),
            """
            stages:
              orders: {type: source, connection: db, table: orders}
              people: {type: source, connection: db, table: people}
              joined: {type: join, inputs: [orders, people], keys: [person]}
              total: {type: aggregator, input: joined, columns: {total: Sum(amount * age)}}
              out: {type: target, input: total, file: out.csv}
            """);
    for (String policy : List.of("nested", "view", "table", "advanced")) {
      Sandbox.Outcome run =
          project
              .downstage(
                  "run",
                  "flow.yaml",
                  "--mode",
                  "source",
                  "--materialization",
                  policy,
                  "--fallback",
                  "fail",
                  "--json")
              .ok();
      assertThat(Flows.transfers(run)).containsExactly("db>engine 1");
      assertThat(run.json().get("notes").toString().contains("GRANT"))
          .isEqualTo(!policy.equals("nested"));
      assertThat(project.read("out.csv")).isEqualTo("total\n1670\n");
    }
  }

  @ParameterizedTest
  @MethodSource("servers")
  void oneDatabaseIsPushedToAsOneWhereRightsAllow(Database.Kind kind) {
    given(kind);
    String flow =
        """
        stages:
          orders: {type: source, connection: sales, table: orders}
          paid: {type: filter, input: orders, where: amount > 0}
          kept: {type: target, input: paid, connection: loader, table: kept}
        """;
    String sales = "sales: " + user(reading("orders"));
    for (List<String> tables : List.of(List.of("orders"), List.<String>of())) {
      String loader =
          user(
              Stream.concat(
                      reading(tables.toArray(String[]::new)).stream(), Stream.of("INSERT ON kept"))
                  .toList());
      Sandbox.Outcome run =
          project(sales + ", loader: " + loader, flow)
              .downstage("run", "flow.yaml", "--mode", "full", "--json")
              .ok();
      assertThat(Flows.transfers(run))
          .isEqualTo(tables.isEmpty() ? List.of("sales>loader 2") : List.of());
    }
    assertThat(database.rows("SELECT count(*) FROM kept")).containsExactly("5");
  }

  @Test
  void aTableWithRowSecurityIsReadOnlyByItsOwnConnection() {
    given(Database.Kind.POSTGRES);
    database.execute(
        "ALTER TABLE orders ENABLE ROW LEVEL SECURITY",
        "CREATE POLICY own ON orders USING (person = 2)");
    project(
            "sales: " + user(reading("orders")) + ", owner: " + database.definition(),
            """
            stages:
              orders: {type: source, connection: sales, table: orders}
              out: {type: target, input: orders, connection: owner, table: seen}
            """)
        .downstage("run", "flow.yaml", "--mode", "target")
        .ok();
    assertThat(database.rows("SELECT * FROM seen")).containsExactly("2|30");
  }

  @ParameterizedTest
  @MethodSource("servers")
  void twoSchemasOfOneDatabaseAreOneSite(Database.Kind kind) {
    Database from = kind.create(folder);
    Database to = kind.create(folder);
    from.execute("CREATE TABLE t AS SELECT 1 AS n");
    Sandbox.Outcome run =
        new Sandbox(folder)
            .connect(Map.of("from", from, "to", to))
            .write(
                "flow.yaml",
                "stages: {t: {type: source, connection: from, table: t}, out: {type: target, input:"
                    + " t, connection: to, table: t}}")
            .downstage("run", "flow.yaml", "--mode", "source", "--json")
            .ok();
    assertThat(Flows.transfers(run)).isEmpty();
    assertThat(to.rows("SELECT * FROM t")).containsExactly("1");
    assertThat(from.rows("SELECT * FROM t")).containsExactly("1");
  }
}
