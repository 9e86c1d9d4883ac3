package dev.downstage.runtime.mariadb;

import dev.downstage.core.algebra.Lookups;
import dev.downstage.core.catalog.Rules;
import dev.downstage.core.catalog.Table;
import dev.downstage.core.catalog.TableName;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.runtime.connector.Queries;
import dev.downstage.sql.mariadb.MariaDbDialect;
import dev.downstage.sql.mariadb.MariaDbWrites;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads what a table demands of its rows. */
record MariaDbRules(Connection connection) {
  private static final String HERE = " WHERE table_schema = ? AND table_name = ? ";

  private static final String COLUMNS =
      "SELECT column_name, data_type, column_type, coalesce(collation_name, ''),"
          + " coalesce(character_octet_length, numeric_precision, 0) FROM"
          + " information_schema.columns"
          + HERE
          + "ORDER BY ordinal_position";

  private static final String UNIQUE_KEYS =
      "SELECT index_name, column_name FROM information_schema.statistics"
          + HERE
          + "AND NOT non_unique AND index_type <> 'HASH' ORDER BY index_name <> 'PRIMARY',"
          + " index_name, seq_in_index";

  private static final String PARENTS =
      "SELECT constraint_name, column_name, referenced_table_schema, referenced_table_name,"
          + " referenced_column_name FROM information_schema.key_column_usage"
          + HERE
          + "AND referenced_table_name IS NOT NULL ORDER BY constraint_name, ordinal_position";

  private static final String CHECKS =
      "SELECT constraint_name, check_clause FROM information_schema.check_constraints WHERE"
          + " constraint_schema = ? AND table_name = ? ORDER BY 1";

  /** A string, or else a quoted name. The server writes every column's so. */
  private static final Pattern QUOTED =
      Pattern.compile("(?s)'(?:[^'\\\\]++|\\\\.|'')*+'|([`\"])((?:(?!\\1).|\\1\\1)*+)\\1");

  private static final Map<String, Integer> BITS =
      Map.of("tinyint", 8, "smallint", 16, "mediumint", 24, "int", 32, "bigint", 64);

  /**
   * The characters of the sets that are in common use. Any other refuses a row as it is written.
   */
  private static final Map<String, String> REPERTOIRES =
      Map.of(
          "utf8mb3", "\\\\x{0}-\\\\x{FFFF}",
          "ascii", "\\\\x{0}-\\\\x{7F}",
          "latin1",
              "\\\\x{0}-\\\\x{7F}\\\\x{A0}-\\\\x{FF}\\\\x{81}\\\\x{8D}\\\\x{8F}\\\\x{90}\\\\x{9D}€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ");

  /**
   * @param size the most bytes that it holds, or bits
   */
  private record Typed(String name, String kind, String type, String collation, long size) {
    String opening() {
      return collation.isEmpty() ? "" : "(CONVERT(";
    }

    String closing() {
      return collation.isEmpty() ? "" : MariaDbWrites.endOfConversion(collation);
    }
  }

  Rules of(Table table) throws SQLException {
    Object[] parts = table.name().parts().toArray();
    List<Typed> columns =
        Queries.list(
            connection,
            COLUMNS,
            row ->
                new Typed(
                    row.getString(1),
                    row.getString(2),
                    row.getString(3),
                    row.getString(4),
                    row.getLong(5)),
            parts);
    List<Rules.Condition> conditions = new ArrayList<>();
    columns.forEach(
        column ->
            Stream.of(characters(column), values(column))
                .flatMap(Optional::stream)
                .forEach(conditions::add));
    Queries.list(
            connection, CHECKS, row -> check(row.getString(1), row.getString(2), columns), parts)
        .stream()
        .filter(condition -> !condition.columns().isEmpty())
        .forEach(conditions::add);
    return new Rules(
        grouped(UNIQUE_KEYS, parts).stream().map(key -> cells(key, 1)).toList(),
        grouped(PARENTS, parts).stream()
            .map(
                key ->
                    new Rules.Parent(
                        cells(key, 1),
                        TableName.of(key.get(0).get(2), key.get(0).get(3)),
                        cells(key, 4)))
            .toList(),
        conditions,
        columns.stream()
            .filter(
                column ->
                    !column.collation().isEmpty()
                        && !column.collation().equals(MariaDbDialect.COLLATION))
            .collect(Collectors.toMap(Typed::name, Typed::collation)),
        List.of());
  }

  /** The rows of a query, by their first column. */
  private Collection<List<List<String>>> grouped(String query, Object... parts)
      throws SQLException {
    return Queries.list(connection, query, Queries::cells, parts).stream()
        .collect(Collectors.groupingBy(row -> row.get(0), LinkedHashMap::new, Collectors.toList()))
        .values();
  }

  private static List<String> cells(List<List<String>> rows, int column) {
    return rows.stream().map(row -> row.get(column)).toList();
  }

  private static Optional<Rules.Condition> characters(Typed column) {
    return Optional.ofNullable(REPERTOIRES.get(column.collation().replaceFirst("_.*", "")))
        .map(
            letters ->
                Rules.Condition.ofType(column.name(), "", " NOT REGEXP '[^" + letters + "]'"));
  }

  /** What the column holds, where that is less than its type in a flow does. */
  private static Optional<Rules.Condition> values(Typed column) {
    boolean unsigned = column.type().contains(" unsigned");

    String pattern =
        switch (column.kind()) {
          case "tinyint", "smallint", "mediumint", "int", "bigint" ->
              unsigned
                  ? below(Lookups.get(BITS, column.kind()))
                  : column.kind().equals("mediumint") ? "? BETWEEN -8388608 AND 8388607" : "";
          case "decimal", "float", "double" -> unsigned ? "? >= 0" : "";
          case "bit" -> column.size() > 1 ? below((int) column.size()) : "";
          case "year" -> "nullif(?, 0) BETWEEN 1901 AND 2155";
          case "timestamp" -> "year(?) >= 1970";
          case "enum" ->
              column.opening()
                  + "?"
                  + column.closing()
                  + " IN "
                  + column.type().substring("enum".length());
          case "tinytext", "text", "mediumtext" ->
              "octet_length(" + column.opening() + "?" + column.closing() + ") <= " + column.size();
          case "binary", "varbinary", "tinyblob", "blob", "mediumblob" ->
              "octet_length(?) <= " + column.size();
          case "uuid" -> "? REGEXP '^([0-9a-fA-F]-*){31}[0-9a-fA-F]\\\\z'";
          case "inet4" -> "is_ipv4(coalesce(?, '0.0.0.0'))";
          case "inet6" -> "is_ipv6(coalesce(?, '::'))";
          default -> "";
        };
    return Optional.of(pattern.split("\\?", 2))
        .filter(pieces -> pieces.length == 2)
        .map(pieces -> Rules.Condition.ofType(column.name(), pieces[0], pieces[1]));
  }

  private static String below(int bits) {
    return "? BETWEEN 0 AND " + BigInteger.TWO.pow(bits).subtract(BigInteger.ONE);
  }

  /** No subquery in FROM can read the row around it, so each value takes its column's place. */
  private static Rules.Condition check(String name, String clause, List<Typed> columns) {
    List<String> pieces = new ArrayList<>();
    List<String> read = new ArrayList<>();
    String closing = "";
    int position = 0;
    for (MatchResult quoted :
        QUOTED.matcher(clause).results().filter(each -> each.group(1) != null).toList()) {
      Typed column =
          Names.matches(
                  quoted.group(2).replace(quoted.group(1).repeat(2), quoted.group(1)),
                  columns,
                  Typed::name)
              .get(0);
      pieces.add(closing + clause.substring(position, quoted.start()) + column.opening());
      read.add(column.name());
      closing = column.closing();
      position = quoted.end();
    }
    pieces.add(closing + clause.substring(position));
    return new Rules.Condition(Optional.of(name), pieces, read);
  }
}
