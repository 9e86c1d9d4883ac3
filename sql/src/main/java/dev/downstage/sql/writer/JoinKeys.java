package dev.downstage.sql.writer;

import dev.downstage.core.algebra.Lookups;
import dev.downstage.core.algebra.Operator;
import dev.downstage.core.scalar.Column;
import dev.downstage.sql.dialect.Dialect;
import dev.downstage.sql.dialect.Quirk;
import dev.downstage.sql.tree.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes the keys of one join, in a form that the database can look rows up by. */
final class JoinKeys {
  private final Dialect dialect;
  private final Operator.Join join;

  /** Columns that are added to the right side, by the key that each serves. */
  private final Map<Operator.KeyPair, Column> converted = new HashMap<>();

  private final Map<Operator.KeyPair, Column> digests = new HashMap<>();

  JoinKeys(Dialect dialect, Operator.Join join) {
    this.dialect = dialect;
    this.join = join;
  }

  /**
   * Where a database needs it, has the right side stored with all that it is looked up by, which
   * the database then indexes. Tells whether it did.
   */
  boolean store(Block right) {
    boolean computed = false;
    for (Operator.KeyPair key : join.keys()) {
      Sql plain = right.get(key.right());
      Sql value = dialect.joinKey(plain, key.right().type(), key.left().type());
      if (!value.equals(plain)) {
        converted.put(key, add(right, key, "_key", value));
      }
      digest(value, key).ifPresent(digest -> digests.put(key, add(right, key, "_digest", digest)));
      computed |= value.weight() > 1;
    }
    boolean stores = dialect.has(Quirk.JOINS_NEED_STORED_KEYS) && (computed || !digests.isEmpty());
    if (stores) {
      right.tail.add(dialect.fence());
    }
    return stores;
  }

  private static Column add(Block right, Operator.KeyPair key, String suffix, Sql value) {
    Column column = Column.holding(key.right().name() + suffix, key.right().value());
    right.columns.put(column, value);
    return column;
  }

  List<Sql> conditions(Block left, Block right) {
    List<Sql> conditions = new ArrayList<>();
    for (Operator.KeyPair key : join.keys()) {
      Sql sought = dialect.joinKey(left.get(key.left()), key.left().type(), key.right().type());
      Sql found = right.get(converted.getOrDefault(key, key.right()));
      digest(sought, key)
          .ifPresent(digest -> conditions.add(equal(digest, right.get(Lookups.get(digests, key)))));
      conditions.add(
          meetsNulls(key)
              ? dialect.sameOrBothNull(sought, found, key.left().type())
              : equal(sought, found));
    }
    return conditions;
  }

  private static Sql equal(Sql left, Sql right) {
    return new Sql.Infix("=", List.of(left, right), Sql.Binding.COMPARISON);
  }

  private Optional<Sql> digest(Sql value, Operator.KeyPair key) {
    return dialect.joinDigest(value, key.right().type(), meetsNulls(key));
  }

  private boolean meetsNulls(Operator.KeyPair key) {
    return join.nullsMatch() && key.left().nullable() && key.right().nullable();
  }
}
