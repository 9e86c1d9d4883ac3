package dev.downstage.runtime.postgres;

import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.catalog.TableName;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.type.Type;
import dev.downstage.runtime.connector.Access;
import dev.downstage.runtime.connector.Address;
import dev.downstage.runtime.connector.Pipe;
import dev.downstage.runtime.connector.Queries;
import dev.downstage.runtime.connector.Session;
import dev.downstage.runtime.connector.Steward;
import dev.downstage.runtime.rows.Prefetch;
import dev.downstage.runtime.rows.Rows;
import dev.downstage.sql.postgres.PostgresDialect;
import dev.downstage.sql.tree.SqlText;
import dev.downstage.sql.writer.Statements;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyManager;

/** A REPEATABLE READ transaction, with rows moved by binary COPY. */
final class PostgresSession implements Session {
  /** Is equal for types whose values have the same bytes. */
  private static final Function<Type, Object> SPELLING =
      new PostgresDialect(PostgresDialect.Server.USUAL)::type;

  private final Address address;
  private final Access access;
  private final Connection connection;

  /** A connection can COPY in one direction at a time. */
  private volatile @Nullable Connection second;

  PostgresSession(Address address, Access access) throws SQLException {
    this.address = address;
    this.access = access;
    this.connection = PostgresConnector.connect(address, access);
  }

  @Override
  public List<List<String>> ask(SqlText statement) throws SQLException {
    return Queries.verbatim(connection, SqlText.of(access.signed(statement)), Queries::cells);
  }

  @Override
  public Steward steward() {
    return new PostgresSteward(connection);
  }

  /** A serialization failure, or a deadlock. */
  @Override
  public boolean isConflict(SQLException failure) {
    return String.valueOf(failure.getSQLState()).matches("40001|40P01");
  }

  @Override
  public long execute(SqlText statement) throws SQLException {
    return execute(connection, statement);
  }

  private long execute(Connection on, SqlText sql) throws SQLException {
    try (Statement statement = on.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.execute(access.signed(sql));
      return statement.getLargeUpdateCount();
    }
  }

  @Override
  public Prefetch.Opener read(SqlText query, List<Type> types, boolean whileLoading)
      throws SQLException {
    Connection reader = whileLoading ? second() : connection;
    return () -> {
      requireTypes(
          PostgresTypes.describe(reader, PostgresDialect.withoutRows(query), Set.of()),
          types,
          PostgresSession::family);
      // The second connection lets go of its locks, or this run's own DROP would wait for them.
      return new CopyReader(
          copies(reader).copyOut(access.signed(PostgresDialect.copyOut(query))),
          types,
          whileLoading ? reader::rollback : () -> {});
    };
  }

  /** A query may give a number in another width than its type's, and that must be decoded. */
  @Override
  public Optional<Pipe> pipe(
      SqlText query,
      List<Type> types,
      boolean whileLoading,
      Session other,
      TableName table,
      List<StoredColumn> columns)
      throws SQLException {
    if (!(other instanceof PostgresSession target)) {
      return Optional.empty();
    }
    Connection reader = whileLoading ? second() : connection;
    List<Type> given =
        PostgresTypes.describe(reader, PostgresDialect.withoutRows(query), Set.of()).stream()
            .map(StoredColumn::type)
            .toList();
    BitSet decimals = new BitSet();
    for (int index = 0; index < columns.size(); index++) {
      Object spelling = SPELLING.apply(given.get(index));
      if (given.get(index) instanceof Type.Native
          || !spelling.equals(SPELLING.apply(columns.get(index).type()))
          || !family(given.get(index)).equals(family(types.get(index)))) {
        if (whileLoading) {
          reader.rollback();
        }
        return Optional.empty();
      }
      decimals.set(index, family(given.get(index)).equals(Type.Kind.DECIMAL));
    }
    return Optional.of(
        new Pipe(
            () ->
                new RawRows(
                    copies(reader).copyOut(access.signed(PostgresDialect.copyOut(query))),
                    decimals,
                    whileLoading ? reader::rollback : () -> {}),
            rows -> target.writer(table, columns).pass(rows)));
  }

  /** The kinds of value that are decoded alike. */
  private static Object family(Type type) {
    return type.is(Type.Kind.NULL)
        ? Type.Kind.TEXT
        : type.is(Type.Kind.UNDECLARED_DECIMAL)
            ? Type.Kind.DECIMAL
            : type.is(Type.Kind.FLOAT) ? Type.Kind.DOUBLE : type.kind();
  }

  /** A binary COPY names no types, so after an ALTER TABLE it would take a bigint for a double. */
  private static void requireTypes(
      List<StoredColumn> actual, List<Type> expected, Function<Type, Object> encoding)
      throws SQLException {
    for (int index = 0; index < expected.size(); index++) {
      StoredColumn column = actual.get(index);
      if (!encoding.apply(column.type()).equals(encoding.apply(expected.get(index)))) {
        throw new SQLException(
            "column "
                + Names.cite(column.name())
                + " is "
                + column.type()
                + " now, but was "
                + expected.get(index)
                + " when the flow was compiled; run it again");
      }
    }
  }

  private Connection second() throws SQLException {
    Connection reader = second;
    if (reader == null) {
      reader =
          PostgresConnector.connect(address, new Access(false, access.run(), access.patience()));
      second = reader;
    }
    execute(
        reader,
        PostgresDialect.importSnapshot(
            Queries.texts(connection, "SELECT pg_export_snapshot()").get(0)));
    return reader;
  }

  private static CopyManager copies(Connection on) throws SQLException {
    return on.unwrap(PGConnection.class).getCopyAPI();
  }

  @Override
  public long load(TableName table, List<StoredColumn> columns, Rows rows) throws SQLException {
    return writer(table, columns).write(rows);
  }

  private CopyWriter writer(TableName table, List<StoredColumn> columns) throws SQLException {
    requireTypes(
        PostgresTypes.describe(connection, PostgresDialect.columnsOf(table, columns), Set.of()),
        columns.stream().map(StoredColumn::type).toList(),
        SPELLING);
    CopyIn copy = copies(connection).copyIn(access.signed(PostgresDialect.copyIn(table, columns)));
    return new CopyWriter(copy, columns);
  }

  @Override
  public List<String> planOf(SqlText query) throws SQLException {
    return Queries.verbatim(connection, Statements.explain(query), row -> row.getString(1));
  }

  @Override
  public void prepareCommit() throws SQLException {
    execute(SqlText.of("SET CONSTRAINTS ALL IMMEDIATE"));
  }

  @Override
  public void commit() throws SQLException {
    connection.commit();
  }

  /** The connection was lost, or the server shut down. */
  @Override
  public boolean leavesCommitUnknown(SQLException failure) {
    String state = failure.getSQLState();
    return state == null || state.startsWith("08") || state.startsWith("57P");
  }

  @Override
  public void cancel() {
    for (Connection each : connections()) {
      try {
        each.unwrap(PGConnection.class).cancelQuery();
      } catch (SQLException closed) {
        // Then nothing is running on it.
      }
    }
  }

  private List<Connection> connections() {
    return Stream.concat(Stream.of(connection), Optional.ofNullable(second).stream()).toList();
  }

  @Override
  public String explain(SQLException failure) {
    return PostgresConnector.explain(failure);
  }

  @Override
  public void close() throws SQLException {
    for (Connection each : connections()) {
      each.close();
    }
  }
}
