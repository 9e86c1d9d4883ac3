package dev.downstage.sql.duckdb;

import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.catalog.TableName;
import dev.downstage.core.type.Type;
import dev.downstage.sql.dialect.Definitions;
import dev.downstage.sql.dialect.Dialect;
import dev.downstage.sql.dialect.StandardSql;
import dev.downstage.sql.tree.Sql;
import dev.downstage.sql.tree.SqlText;
import java.util.List;
import java.util.Optional;

/** Tables in DuckDB. */
record DuckDbDefinitions(Dialect dialect, boolean isEngine) implements Definitions {
  private static final int LONGEST_NAME = 1000;

  @Override
  public Type storedType(Type type) {
    if (type instanceof Type.Native own && own.product().equals(dialect.product())) {
      return type;
    }
    if (type.is(Type.Kind.TEXT) || type.is(Type.Kind.NULL)) {
      return Type.STRING;
    }
    if (type instanceof Type.Clock) {
      return new Type.Clock(type.kind(), Type.MICROSECONDS);
    }
    return type.is(Type.Kind.UNDECLARED_DECIMAL) ? Type.DEFAULT_DECIMAL : type;
  }

  @Override
  public Sql columnType(Type type) {
    return type instanceof Type.Native ? Sql.token(type) : dialect.type(type);
  }

  /** The engine's whole database is temporary, and each of its connections must see the table. */
  @Override
  public SqlText createWorkTable(
      TableName name,
      List<StoredColumn> columns,
      List<StoredColumn> joinedOn,
      Optional<SqlText> rows) {
    return StandardSql.createTable(
        isTemporary(name) && !isEngine ? "TEMPORARY " : "", name, columns, rows, dialect);
  }

  @Override
  public boolean holdsName(String name) {
    return name.length() <= LONGEST_NAME;
  }
}
