package dev.downstage.benchmark;

import dev.downstage.conformance.fixture.Database;
import dev.downstage.conformance.fixture.Tpch;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;

/**
 * The databases of a benchmark.
 *
 * @param tpch has the TPC-H tables, with their primary keys and an index of each line's part
 * @param other is on the same server
 */
record Data(Database tpch, Database other, Database maria) {
  /** The tables of each scale are made once, and kept. */
  static Data at(String postgres, String mariadb, double scale) throws IOException, SQLException {
    String name = "tpch_" + String.valueOf(scale).replace('.', '_');
    Database server = new Database(Database.Kind.POSTGRES, postgres);
    Data data =
        new Data(
            new Database(Database.Kind.POSTGRES, postgres.replace("/postgres?", "/" + name + "?")),
            new Database(Database.Kind.POSTGRES, postgres.replace("/postgres?", "/other?")),
            new Database(Database.Kind.MARIADB, mariadb));
    if (server.rows("SELECT 1 FROM pg_database WHERE datname = '" + name + "'").isEmpty()) {
      System.err.println("Making the TPC-H tables...");
      server.execute("DROP DATABASE IF EXISTS unfinished", "CREATE DATABASE unfinished");
      Database unfinished =
          new Database(Database.Kind.POSTGRES, postgres.replace("/postgres?", "/unfinished?"));
      Tpch.load(unfinished, scale);
      unfinished.execute(
          // Without it, the standard SQL of queries 17 and 20 takes hours.
          "CREATE INDEX ON lineitem (l_partkey, l_suppkey)",
          "CREATE TABLE tenth (LIKE lineitem, PRIMARY KEY (l_orderkey, l_linenumber))",
          "INSERT INTO tenth SELECT * FROM lineitem WHERE l_orderkey <= (SELECT max(l_orderkey) /"
              + " 10 FROM lineitem)",
          "VACUUM FREEZE ANALYZE");
      server.execute("ALTER DATABASE unfinished RENAME TO " + name);
    }
    server.execute("DROP DATABASE IF EXISTS other", "CREATE DATABASE other");
    return data;
  }

  Map<String, String> environment() {
    return Map.of("TPCH_URL", tpch.url(), "OTHER_URL", other.url(), "MARIADB_URL", maria.url());
  }

  /** Tells the rows of a table or a query in PostgreSQL from any others, whatever their order. */
  static String digest(Database database, String rows) {
    return database
        .rows("SELECT count(*), sum(hash_record_extended(r, 0)) FROM " + rows + " AS r")
        .get(0);
  }

  /** The columns of {@code lineitem}, as both servers declare them. */
  static String lineColumns() {
    return Tpch.columns("lineitem");
  }

  /** With no index, and with nothing left to write out of the last side's work. */
  static Runnable fresh(Database database, String table, String columns) {
    return () ->
        database.execute(
            "DROP TABLE IF EXISTS " + table,
            "CREATE TABLE " + table + " (" + columns + ")",
            database.kind() == Database.Kind.POSTGRES ? "CHECKPOINT" : "FLUSH TABLES");
  }
}
