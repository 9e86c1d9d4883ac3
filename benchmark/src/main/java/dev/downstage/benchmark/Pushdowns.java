package dev.downstage.benchmark;

import dev.downstage.benchmark.peer.OneLine;
import dev.downstage.conformance.fixture.Database;
import dev.downstage.conformance.fixture.Tpch;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The work that stays in one database. */
record Pushdowns(Database tpch) {
  private static final String BY_HAND =
      """
      CREATE TEMPORARY TABLE checked AS
      SELECT i.*, CASE WHEN c.c_custkey IS NULL THEN 'foreign_key'
        WHEN row_number() OVER (PARTITION BY o_orderkey, c.c_custkey IS NULL ORDER BY line) > 1 THEN 'duplicate_key' END AS error_code
      FROM incoming i LEFT JOIN customer c ON c.c_custkey = i.o_custkey;
      ANALYZE checked;
      INSERT INTO refused SELECT *, error_code FROM checked WHERE error_code IS NOT NULL;
      MERGE INTO ledger l USING (SELECT * FROM checked WHERE error_code IS NULL) c ON l.o_orderkey = c.o_orderkey
      WHEN MATCHED THEN UPDATE SET line = c.line, o_custkey = c.o_custkey, o_totalprice = c.o_totalprice, o_orderdate = c.o_orderdate, o_comment = c.o_comment
      WHEN NOT MATCHED THEN INSERT VALUES (c.line, c.o_orderkey, c.o_custkey, c.o_totalprice, c.o_orderdate, c.o_comment)\
      """;

  /** The standard SQL, and then the flow. Each makes the table anew. */
  List<Side> query(int number) throws IOException {
    List<String> statements = Tpch.statements(number);
    String answer = "answer_" + number;
    String script =
        Stream.concat(
                statements.stream().limit(statements.size() - 1L),
                Stream.of(
                    "CREATE TABLE " + answer + " AS " + statements.get(statements.size() - 1)))
            .collect(Collectors.joining(";"));
    Runnable drop = () -> tpch.execute("DROP TABLE IF EXISTS " + answer);
    // Quotients have ten places in a flow, and more in SQL.
    Supplier<String> result =
        () ->
            String.valueOf(
                tpch.rows("SELECT * FROM " + answer).stream()
                    .map(Pushdowns::rounded)
                    .sorted()
                    .toList()
                    .hashCode());
    Supplier<String> first = new Once(result);
    return List.of(
        new Side("SQL, query " + number, Commands.psql(tpch, script), drop, result, first, false),
        new Side(
            "Downstage, query " + number,
            Commands.downstage(
                "run", "examples/tpch/flows/q" + number + ".yaml", "--fallback", "fail", "--json"),
            drop,
            result,
            first,
            true));
  }

  private static List<String> rounded(String row, int places) {
    return Stream.of(row.split("\\|", -1))
        .map(
            value ->
                value.matches("-?[0-9]+(\\.[0-9]+)?")
                    ? new BigDecimal(value).setScale(places, RoundingMode.HALF_UP).toPlainString()
                    : value)
        .toList();
  }

  private static String rounded(String row) {
    return rounded(row, 6).toString();
  }

  /** Half of the rows are new. One in a thousand has no customer, and as many repeat a key. */
  List<Side> upsert() {
    String numbered =
        "SELECT row_number() OVER (ORDER BY o_orderkey) AS line, o_orderkey, o_custkey,"
            + " o_totalprice, o_orderdate, o_comment FROM orders";
    long third = Long.parseLong(tpch.rows("SELECT count(*) / 3 FROM orders").get(0));
    tpch.execute(
        "DROP TABLE IF EXISTS incoming",
        "CREATE TABLE incoming AS SELECT line, CASE line % 1000 WHEN 1 THEN 1 ELSE o_orderkey END"
            + " AS o_orderkey, CASE line % 1000 WHEN 2 THEN -1 ELSE o_custkey END AS o_custkey,"
            + " o_totalprice + 1 AS o_totalprice, o_orderdate, o_comment FROM ("
            + numbered
            + ") AS n WHERE line > "
            + third,
        "ALTER TABLE incoming ADD PRIMARY KEY (line), ALTER o_totalprice TYPE decimal(15,2)",
        "VACUUM FREEZE ANALYZE incoming");
    Runnable reset =
        () ->
            tpch.execute(
                "DROP TABLE IF EXISTS ledger, refused",
                "CREATE TABLE ledger AS SELECT * FROM ("
                    + numbered
                    + ") AS n WHERE line <= "
                    + 2 * third,
                "ALTER TABLE ledger ADD PRIMARY KEY (o_orderkey), ADD FOREIGN KEY (o_custkey)"
                    + " REFERENCES customer",
                "CREATE TABLE refused (LIKE incoming, error_code text, error_text text)",
                "VACUUM FREEZE ANALYZE ledger",
                "CHECKPOINT");
    Supplier<String> result =
        () ->
            Data.digest(tpch, "ledger")
                + " and "
                + Data.digest(tpch, "(SELECT line, error_code FROM refused)");
    Supplier<String> first = new Once(result);
    return List.of(
        new Side(
            "Hand-written check and `MERGE`",
            Commands.psql(tpch, BY_HAND),
            reset,
            result,
            first,
            false),
        new Side("Downstage, upsert", Commands.run("upsert"), reset, result, first, false));
  }

  /** A side for each policy. */
  List<Side> policies(String flow, List<String> targets) {
    Supplier<String> result =
        () -> targets.stream().map(table -> Data.digest(tpch, table)).toList().toString();
    Supplier<String> first = new Once(result);
    return Stream.of("nested", "view", "table", "advanced")
        .map(
            policy ->
                new Side(
                    "`" + policy + "`",
                    Commands.run(flow, "--materialization", policy),
                    () -> tpch.execute("DROP TABLE IF EXISTS " + String.join(", ", targets)),
                    result,
                    first,
                    false))
        .toList();
  }

  /** Compiling leaves no rows to compare, so the pushdown that it is asked for must succeed. */
  static List<Side> compile() {
    BiFunction<String, List<String>, Side> side =
        (name, command) -> new Side(name, command, () -> {}, () -> "", () -> "", false);
    return List.of(
        side.apply(
            "A JVM that prints one line", Commands.java(OneLine.class, Commands.classPath(""))),
        side.apply(
            "Downstage, `compile`",
            Commands.downstage("compile", Commands.flow("ten_stages"), "--fallback", "fail")));
  }
}
