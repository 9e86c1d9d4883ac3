package dev.downstage.benchmark.peer;

import java.util.Map;
import java.util.Properties;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;

/** Copies {@code lineitem} with Spark's JDBC source and sink, in a partition for each core. */
public final class SparkJdbc {
  private SparkJdbc() {}

  /** Takes the source's URL, the target's, and the greatest order key. */
  public static void main(String[] arguments) {
    SparkSession spark =
        SparkSession.builder()
            .master("local[*]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .getOrCreate();
    Properties options = new Properties();
    options.putAll(Map.of("fetchsize", "5000", "batchsize", "5000"));
    spark
        .read()
        .jdbc(
            arguments[0],
            "lineitem",
            "l_orderkey",
            0,
            Long.parseLong(arguments[2]),
            Runtime.getRuntime().availableProcessors(),
            options)
        .write()
        .mode(SaveMode.Append)
        .jdbc(BatchedJdbc.batching(arguments[1]), "lineitem", options);
    spark.stop();
  }
}
