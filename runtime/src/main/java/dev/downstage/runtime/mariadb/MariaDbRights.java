package dev.downstage.runtime.mariadb;

import dev.downstage.core.catalog.Privilege;
import dev.downstage.core.catalog.TableName;
import dev.downstage.runtime.connector.Queries;
import dev.downstage.runtime.connector.Rights;
import dev.downstage.sql.mariadb.MariaDbDialect;
import dev.downstage.sql.tree.Lexicon;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads SHOW GRANTS, which alone includes what the user has through a role. */
record MariaDbRights(Connection connection) implements Rights {
  private static final String NAME = "(\\*|`(?:[^`]|``)*`|\"(?:[^\"]|\"\")*\")";
  private static final Pattern GRANT =
      Pattern.compile("GRANT (.*?) ON " + NAME + "\\." + NAME + " TO .*", Pattern.DOTALL);
  private static final String EVERY_TABLE = "*";

  private record Grant(List<String> privileges, String schema, String table) {
    /** A privilege that is listed with columns counts only if {@code inPart}. */
    boolean allows(String privilege, String wantedSchema, String wantedTable, boolean inPart) {
      boolean has =
          privileges.contains("ALL PRIVILEGES")
              || privileges.contains(privilege)
              || (inPart && privileges.contains(privilege + " ()"));
      return has
          && (table.equals(EVERY_TABLE)
              ? wantedSchema.matches(pattern())
              : schema.equals(wantedSchema) && table.equals(wantedTable));
    }

    /** A grant on a whole schema names it as LIKE does. */
    private String pattern() {
      return Pattern.compile("\\\\(.)|(.)")
          .matcher(schema.equals("*") ? "%" : schema)
          .results()
          .map(
              part ->
                  part.group(1) != null
                      ? Pattern.quote(part.group(1))
                      : part.group().equals("%")
                          ? ".*"
                          : part.group().equals("_") ? "." : Pattern.quote(part.group()))
          .collect(Collectors.joining());
    }
  }

  private List<Grant> grants() throws SQLException {
    return Queries.texts(connection, "SHOW GRANTS").stream()
        .map(GRANT::matcher)
        .filter(Matcher::matches)
        .map(
            line ->
                new Grant(
                    List.of(line.group(1).replaceAll("\\([^)]*\\)", "()").split(", ", -1)),
                    bare(line.group(2)),
                    bare(line.group(3))))
        .toList();
  }

  private static String bare(String name) {
    String quote = name.substring(0, 1);
    return name.length() == 1
        ? name
        : name.substring(1, name.length() - 1).replace(quote + quote, quote);
  }

  @Override
  public List<String> missing(Privilege privilege, TableName object) throws SQLException {
    Optional<String> schema = schemaOf(object);
    if (schema.isEmpty()) {
      return List.of("a database in its URL, or a staging_schema");
    }
    boolean changes = privilege != Privilege.SELECT && privilege != Privilege.WORK_TABLE;
    if (changes
        && Queries.one(connection, "SELECT @@read_only", row -> row.getBoolean(1))
        && grants().stream().noneMatch(grant -> grant.allows("READ_ONLY ADMIN", "*", "*", false))) {
      return List.of("a server that is not read-only");
    }
    // A failed run drops the table that it created. A work object's name is not known beforehand.
    return switch (privilege) {
      case SELECT, INSERT, UPDATE, DELETE ->
          lacking(schema.get(), object.table(), privilege.name());
      case DRAW -> lacking(schema.get(), object.table(), "SELECT", "INSERT");
      case CREATE ->
          lacking(schema.get(), object.table(), "CREATE", "INSERT", "DROP").stream()
              // Only a grant that includes CREATE may name a table that is not there.
              .map(grant -> grant.replaceFirst("^GRANT (?!CREATE)", "GRANT CREATE, "))
              .toList();
      case RECREATE -> lacking(schema.get(), EVERY_TABLE, "CREATE", "INSERT", "ALTER", "DROP");
      case NEIGHBOUR ->
          lacking(
              schema.get(),
              EVERY_TABLE,
              "CREATE",
              "SELECT",
              "INSERT",
              "UPDATE",
              "DELETE",
              "ALTER",
              "DROP");
      case WORK_TABLE -> lacking(schema.get(), EVERY_TABLE, "CREATE TEMPORARY TABLES");
      case WORK_VIEW -> lacking(schema.get(), EVERY_TABLE, "CREATE VIEW", "SELECT", "DROP");
    };
  }

  private Optional<String> schemaOf(TableName object) throws SQLException {
    return object.qualifiers().isEmpty()
        ? Queries.one(connection, "SELECT database()", row -> Optional.ofNullable(row.getString(1)))
        : Optional.of(object.qualifiers().get(object.qualifiers().size() - 1));
  }

  private List<String> lacking(String schema, String table, String... privileges)
      throws SQLException {
    List<Grant> grants = grants();
    List<String> lacking =
        Arrays.stream(privileges)
            .filter(
                each -> grants.stream().noneMatch(grant -> grant.allows(each, schema, table, true)))
            .toList();
    if (lacking.isEmpty()) {
      return List.of();
    }
    Lexicon lexicon = MariaDbDialect.LEXICON;
    String user = Queries.texts(connection, "SELECT current_user()").get(0);
    int at = user.lastIndexOf('@');
    return List.of(
        "GRANT "
            + String.join(", ", lacking)
            + " ON "
            + lexicon.quoted(schema)
            + "."
            + (table.equals(EVERY_TABLE) ? table : lexicon.quoted(table))
            + " TO "
            + lexicon.quoted(user.substring(0, at))
            + "@"
            + lexicon.quoted(user.substring(at + 1))
            + ";");
  }

  /** A view may show each user other rows. */
  @Override
  public boolean seesAllOf(TableName table) throws SQLException {
    return grants().stream()
            .anyMatch(grant -> grant.allows("SELECT", table.parts().get(0), table.table(), false))
        && !Queries.texts(
                connection,
                "SELECT 1 FROM information_schema.tables WHERE table_schema = ? AND table_name = ?"
                    + " AND table_type NOT LIKE '%VIEW'",
                table.parts().toArray())
            .isEmpty();
  }

  /** The catalog leaves out a table on which the user has no privilege. */
  @Override
  public Optional<String> ifHidden(TableName table) throws SQLException {
    return missing(Privilege.SELECT, table).stream().findFirst();
  }
}
