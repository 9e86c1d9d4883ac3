package dev.downstage.benchmark.peer;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;

/** Copies a table as a careful programmer would: streamed, in batches, in one transaction. */
public final class BatchedJdbc {
  private static final int BATCH = 5000;

  private BatchedJdbc() {}

  /** Takes the source's URL, the target's, and the table that both have. */
  public static void main(String[] arguments) throws SQLException {
    try (Connection from = DriverManager.getConnection(arguments[0]);
        Connection to = DriverManager.getConnection(batching(arguments[1]));
        Statement query = from.createStatement()) {
      from.setAutoCommit(false);
      to.setAutoCommit(false);
      query.setFetchSize(BATCH);
      try (ResultSet rows = query.executeQuery("SELECT * FROM " + arguments[2])) {
        copy(rows, to, arguments[2]);
      }
      to.commit();
    }
  }

  /** With the driver's quickest way of sending a batch. */
  static String batching(String url) {
    return url
        + (url.startsWith("jdbc:postgresql:")
            ? "&reWriteBatchedInserts=true"
            : "&useBulkStmts=true");
  }

  private static void copy(ResultSet rows, Connection to, String table) throws SQLException {
    int width = rows.getMetaData().getColumnCount();
    String marks = String.join(", ", Collections.nCopies(width, "?"));
    try (PreparedStatement insert =
        to.prepareStatement("INSERT INTO " + table + " VALUES (" + marks + ")")) {
      for (long count = 1; rows.next(); count++) {
        for (int column = 1; column <= width; column++) {
          insert.setObject(column, rows.getObject(column));
        }
        insert.addBatch();
        if (count % BATCH == 0) {
          insert.executeBatch();
        }
      }
      insert.executeBatch();
    }
  }
}
