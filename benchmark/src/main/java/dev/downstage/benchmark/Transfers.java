package dev.downstage.benchmark;

import dev.downstage.benchmark.peer.BatchedJdbc;
import dev.downstage.benchmark.peer.SparkJdbc;
import dev.downstage.conformance.fixture.Database;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** The work in which rows move. */
record Transfers(Data data, Path scratch) {
  private static final String DRIVERS = ".*/(postgresql|mariadb-java-client)-[0-9.]+jar";

  private static final String PRICED =
      """
      line_id bigint, part bigint, supplier bigint, net decimal(15,2), gross decimal(15,2), size text,
      status text, days_late integer, shipped date, remark text\
      """;

  private static final String PRICING =
      """
      (SELECT l_orderkey * 10 + l_linenumber, l_partkey, l_suppkey, round(l_extendedprice * (1 - l_discount), 2),
        round(l_extendedprice * (1 - l_discount) * (1 + l_tax), 2), CASE WHEN l_quantity > 25 THEN 'large' ELSE 'small' END,
        l_returnflag || '-' || l_linestatus, l_receiptdate - l_commitdate, l_shipdate, lower(l_shipmode) || ': ' || trim(l_comment)
       FROM {0})\
      """;

  /** What both servers can add up alike. */
  private static final String TOTALS =
      """
      SELECT count(*), sum(l_orderkey * l_linenumber + l_partkey + l_suppkey), sum(l_extendedprice * l_discount + l_tax + l_quantity),
        min(l_shipdate), max(l_commitdate), max(l_receiptdate),
        sum(ascii(md5(concat(l_returnflag, l_linestatus, l_shipinstruct, l_shipmode, l_comment)))) FROM lineitem\
      """;

  /** Each row's load follows from the one before it. */
  private static final String WRONG_LOADS =
      """
      SELECT count(*) FROM (SELECT load, l_quantity, lag(load, 1, 0.00) OVER (ORDER BY l_orderkey, l_linenumber) + l_quantity AS heaped FROM packed) AS r
      WHERE load <> CASE WHEN heaped > 100 THEN l_quantity ELSE heaped END\
      """;

  /** The sides that leave a copy of {@code lineitem} in the other database. */
  private Side copying(String name, List<String> command) {
    return new Side(
        name,
        command,
        Data.fresh(data.other(), "lineitem", Data.lineColumns()),
        () -> Data.digest(data.other(), "lineitem"),
        Once.digest(data.tpch(), "lineitem"),
        false);
  }

  Side pipe() {
    return copying("`psql` binary pipe", Commands.pipe(data.tpch(), data.other(), "lineitem"));
  }

  Side copy() {
    return copying("Downstage, copy", Commands.run("copy"));
  }

  Side batched() {
    return copying("Batched JDBC", batched(data.tpch(), data.other()));
  }

  private static List<String> batched(Database from, Database to) {
    return Commands.java(
        BatchedJdbc.class, Commands.classPath(DRIVERS), from.url(), to.url(), "lineitem");
  }

  Side spark() {
    return copying(
        "Spark JDBC",
        Commands.spark(
            SparkJdbc.class,
            data.tpch().url(),
            data.other().url(),
            data.tpch().rows("SELECT max(l_orderkey) FROM lineitem").get(0)));
  }

  Side transform(String name, String table) {
    return new Side(
        name,
        Commands.run("transform", "--mode", "etl", "--bind", "lines=@tpch:" + table),
        Data.fresh(data.other(), "priced", PRICED),
        () -> Data.digest(data.other(), "priced"),
        Once.digest(data.tpch(), PRICING.replace("{0}", table)),
        false);
  }

  Side carry() {
    String columns = Data.lineColumns();
    Supplier<String> copied = Once.digest(data.tpch(), "lineitem");
    return new Side(
        "Downstage, row pass",
        Commands.run("carry"),
        Data.fresh(data.other(), "packed", columns + ", load decimal(15,2)"),
        () ->
            data.other().rows(WRONG_LOADS).get(0)
                + " wrong loads in "
                + Data.digest(
                    data.other(),
                    "(SELECT " + columns.replaceAll(" \\S+ NOT NULL", "") + " FROM packed)"),
        () -> "0 wrong loads in " + copied.get(),
        false);
  }

  List<Side> csv(Stopwatch stopwatch) {
    Path file = scratch.resolve("lineitem.csv");
    stopwatch.run(
        Commands.psql(data.tpch(), "\\copy lineitem TO '" + file + "' (FORMAT csv, HEADER)"));
    return List.of(
        copying(
            "`psql`'s `\\copy`",
            Commands.psql(
                data.other(), "\\copy lineitem FROM '" + file + "' (FORMAT csv, HEADER)")),
        copying("Downstage, CSV", Commands.run("csv", "-p", "file=" + file)));
  }

  /** Leaves {@code lineitem} in MariaDB. */
  List<Side> intoMariaDb(Stopwatch stopwatch) {
    Path file = scratch.resolve("lineitem.tsv");
    stopwatch.run(Commands.psql(data.tpch(), "\\copy lineitem TO '" + file + "'"));
    Supplier<String> expected = new Once(() -> data.tpch().rows(TOTALS).get(0));
    BiFunction<String, List<String>, Side> side =
        (name, command) ->
            new Side(
                name,
                command,
                Data.fresh(data.maria(), "lineitem", Data.lineColumns()),
                () -> data.maria().rows(TOTALS).get(0),
                expected,
                false);
    return List.of(
        side.apply("Batched JDBC, to MariaDB", batched(data.tpch(), data.maria())),
        side.apply(
            "Downstage, to MariaDB", Commands.run("copy", "--bind", "copied=@maria:lineitem")),
        side.apply(
            "The server alone, `LOAD DATA` of a ready file",
            Commands.mariadb(
                data.maria(), "LOAD DATA LOCAL INFILE '" + file + "' INTO TABLE lineitem")));
  }

  List<Side> outOfMariaDb() {
    return List.of(
        copying("Batched JDBC, from MariaDB", batched(data.maria(), data.other())),
        copying(
            "Downstage, from MariaDB", Commands.run("copy", "--bind", "lines=@maria:lineitem")));
  }
}
