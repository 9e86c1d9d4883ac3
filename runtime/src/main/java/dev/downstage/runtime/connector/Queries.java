package dev.downstage.runtime.connector;

import dev.downstage.sql.tree.SqlText;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Runs a connector's fixed questions about its catalog. */
public final class Queries {
  private Queries() {}

  @FunctionalInterface
  public interface Reader<T> {
    T read(ResultSet row) throws SQLException;
  }

  public static <T> List<T> list(
      Connection connection, String sql, Reader<T> reader, Object... parameters)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int index = 0; index < parameters.length; index++) {
        statement.setObject(index + 1, parameters[index]);
      }
      List<T> results = new ArrayList<>();
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          results.add(reader.read(rows));
        }
      }
      return results;
    }
  }

  public static <T> T one(Connection connection, String sql, Reader<T> reader, Object... parameters)
      throws SQLException {
    return list(connection, sql, reader, parameters).stream()
        .findFirst()
        .orElseThrow(() -> new SQLException("the catalog changed while it was being read"));
  }

  /** Runs SQL that may hold a user's text, in which a question mark or a brace means nothing. */
  public static <T> List<T> verbatim(Connection connection, SqlText sql, Reader<T> reader)
      throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      List<T> results = new ArrayList<>();
      try (ResultSet rows = statement.executeQuery(sql.text())) {
        while (rows.next()) {
          results.add(reader.read(rows));
        }
      }
      return results;
    }
  }

  public static List<String> texts(Connection connection, String sql, Object... parameters)
      throws SQLException {
    return list(connection, sql, row -> row.getString(1), parameters);
  }
}
