package dev.downstage.runtime.postgres;

import dev.downstage.core.catalog.Privilege;
import dev.downstage.core.catalog.TableName;
import dev.downstage.runtime.connector.Queries;
import dev.downstage.runtime.connector.Rights;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Asks PostgreSQL's own privilege functions. */
record PostgresRights(Connection connection) implements Rights {
  private static final String OBJECT =
      """
      WITH o AS (SELECT n.oid AS schema, n.nspname, c.oid, format('%I.%I', n.nspname, wanted.name) AS name
        FROM (SELECT ?::text, ?::text) AS wanted(schema, name)
          JOIN pg_namespace n ON n.nspname = wanted.schema
          LEFT JOIN pg_class c ON c.relnamespace = n.oid AND c.relname = wanted.name)
      """;
  private static final String ON_SCHEMA =
      OBJECT
          + """
          SELECT format('GRANT %s ON SCHEMA %I TO %I;', privilege, nspname, current_user)
          FROM o, (SELECT ?::text) AS p(privilege) WHERE NOT has_schema_privilege(schema, privilege)
          """;
  private static final String ON_TABLE =
      OBJECT
          + """
          SELECT format('GRANT %s ON %s TO %I;', privilege, name, current_user)
          FROM o, (SELECT ?::text) AS p(privilege)
          WHERE NOT CASE privilege WHEN 'DELETE' THEN has_table_privilege(oid, privilege)
            ELSE has_any_column_privilege(oid, privilege) END
          """;
  private static final String ON_SEQUENCE =
      OBJECT
          + """
          SELECT format('GRANT USAGE ON SEQUENCE %s TO %I;', name, current_user)
          FROM o WHERE NOT has_sequence_privilege(oid, 'USAGE, UPDATE')
          """;
  private static final String ON_DATABASE =
      """
      SELECT format('GRANT TEMPORARY ON DATABASE %I TO %I;', current_database(), current_user)
      WHERE NOT has_database_privilege(current_database(), 'TEMPORARY')
      """;
  private static final String SEES_ALL =
      OBJECT
          + """
          SELECT FROM o JOIN pg_class c USING (oid)
          WHERE c.relkind IN ('r', 'p', 'm') AND NOT c.relrowsecurity
            AND has_schema_privilege(schema, 'USAGE') AND has_table_privilege(oid, 'SELECT')
          """;

  /** A schema that may not be used is left off the search path. */
  private static final String OFF_PATH =
      """
      SELECT format('GRANT USAGE ON SCHEMA %I TO %I;', nspname, current_user) FROM pg_namespace
      WHERE NOT has_schema_privilege(oid, 'USAGE')
        AND quote_ident(nspname) = ANY (regexp_split_to_array(current_setting('search_path'), ', *'))
      """;

  @Override
  public List<String> missing(Privilege privilege, TableName object) throws SQLException {
    if (privilege != Privilege.SELECT
        && Queries.texts(connection, "SHOW transaction_read_only").contains("on")) {
      return List.of("a database that is not read-only");
    }
    if (object.qualifiers().isEmpty()) {
      return Queries.texts(connection, ON_DATABASE);
    }
    String schema = object.qualifiers().get(0);
    List<String> grants =
        new ArrayList<>(Queries.texts(connection, ON_SCHEMA, schema, object.table(), "USAGE"));
    grants.addAll(
        switch (privilege) {
          case SELECT, INSERT, UPDATE, DELETE ->
              Queries.texts(connection, ON_TABLE, schema, object.table(), privilege.name());
          case DRAW -> Queries.texts(connection, ON_SEQUENCE, schema, object.table());
          // Only a table that the user owns is ever made anew.
          case CREATE, RECREATE, NEIGHBOUR, WORK_TABLE, WORK_VIEW ->
              Queries.texts(connection, ON_SCHEMA, schema, object.table(), "CREATE");
        });
    return grants;
  }

  @Override
  public boolean seesAllOf(TableName table) throws SQLException {
    return !Queries.list(connection, SEES_ALL, row -> true, table.parts().toArray()).isEmpty();
  }

  @Override
  public Optional<String> ifHidden(TableName table) throws SQLException {
    return Queries.texts(connection, OFF_PATH).stream()
        .findFirst()
        .filter(unused -> table.qualifiers().isEmpty());
  }
}
