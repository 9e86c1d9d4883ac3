package dev.downstage.sql.writer;

import dev.downstage.core.algebra.Lookups;
import dev.downstage.core.algebra.Origin;
import dev.downstage.core.scalar.Column;
import dev.downstage.sql.tree.Query;
import dev.downstage.sql.tree.Sql;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A SELECT that operators are still being merged into. */
final class Block {
  /** An expression this small may be written twice, where that saves a subquery. */
  private static final int SMALL = 7;

  /** An expression this large is given a name before it is built on. */
  private static final int LARGE = 100;

  /** The latest clause in use: only later ones can still be added. */
  enum Phase {
    ROWS,
    GROUPS,
    WINDOWS,
    ORDER
  }

  /**
   * A named part of the query, and the SQL of its columns.
   *
   * @param complete whether those are all its columns, each once
   */
  record Relation(String name, Map<Column, Sql> columns, boolean complete) {}

  Origin origin;
  Phase phase = Phase.ROWS;
  Query.From from;
  Map<Column, Sql> columns;
  final List<Sql> where = new ArrayList<>();
  final List<Sql> groupBy = new ArrayList<>();
  final List<Sql> having = new ArrayList<>();
  final List<Sql> orderBy = new ArrayList<>();
  final List<String> tail = new ArrayList<>();

  /** The named part that it reads first, if it reads one. */
  final Optional<Relation> base;

  Block(Origin origin, Query.From from, Map<Column, Sql> columns) {
    this.origin = origin;
    this.from = from;
    this.columns = columns;
    this.base = Optional.empty();
  }

  Block(Origin origin, Relation base) {
    this.origin = origin;
    this.from = new Query.Source(Sql.identifier(base.name()), base.name(), List.of());
    this.columns = new LinkedHashMap<>(base.columns());
    this.base = Optional.of(base);
  }

  Sql get(Column column) {
    return Lookups.get(columns, column);
  }

  boolean areNames(Collection<Column> some) {
    return some.stream().allMatch(column -> get(column) instanceof Sql.Name);
  }

  /** Whether it only picks and renames the columns of a named part. */
  boolean isAlias() {
    return base.isPresent()
        && from instanceof Query.Source
        && phase == Phase.ROWS
        && where.isEmpty()
        && areNames(columns.keySet());
  }

  boolean reads(String relation) {
    Query.From rest = from;
    while (rest instanceof Query.Joined joined) {
      if (joined.right().alias().equals(relation)) {
        return true;
      }
      rest = joined.left();
    }
    return base.map(Relation::name).equals(Optional.of(relation));
  }

  /** Whether these expressions, built on its columns, repeat or bury none that is worth a name. */
  boolean canInline(Collection<Sql> built) {
    IdentityHashMap<Sql, Integer> mentions = new IdentityHashMap<>();
    columns.values().stream()
        .filter(sql -> sql.size() > SMALL)
        .forEach(sql -> mentions.put(sql, 0));
    Deque<Sql> pending = new ArrayDeque<>();
    for (Sql sql : built) {
      if (mentions.computeIfPresent(sql, (unused, count) -> count + 1) == null) {
        pending.addAll(sql.children());
      }
    }
    while (!pending.isEmpty()) {
      Sql sql = pending.pop();
      if (mentions.computeIfPresent(sql, (unused, count) -> count + (sql.size() > LARGE ? 2 : 1))
          == null) {
        pending.addAll(sql.children());
      }
    }
    return mentions.values().stream().allMatch(count -> count < 2);
  }

  Query.Select select(Optional<String> star, List<Query.Item> items) {
    List<Query.Item> some =
        items.isEmpty() && star.isEmpty() ? List.of(new Query.Item(Sql.token(1), "one")) : items;
    return new Query.Select(star, some, from, where, groupBy, having, orderBy, tail);
  }
}
