package dev.downstage.sql.writer;

import dev.downstage.core.algebra.Lookups;
import dev.downstage.core.algebra.Origin;
import dev.downstage.core.scalar.Column;
import dev.downstage.sql.dialect.Dialect;
import dev.downstage.sql.tree.Query;
import dev.downstage.sql.tree.Sql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The named parts of one query: its WITH clause. */
final class Parts {
  /**
   * Optimizers inline subqueries, so a chain of columns that each mention the last twice doubles at
   * every step. Twelve such steps took PostgreSQL 1.5 s to plan. Past this weight a fence ends it.
   */
  private static final int HEAVY = 600;

  private final Dialect dialect;
  private final Identifiers names;
  private final UnaryOperator<String> naming;
  private final List<Query.Part> parts = new ArrayList<>();

  /**
   * @param reserved names that a part would hide from a table or from the user's own SQL
   * @param naming gives a part's name from its link's
   */
  Parts(Dialect dialect, Predicate<String> reserved, UnaryOperator<String> naming) {
    this.dialect = dialect;
    this.naming = naming;
    this.names = new Identifiers(dialect, reserved);
  }

  Query.With with(Query body) {
    return new Query.With(List.copyOf(parts), body);
  }

  /**
   * Names the block, so that it can be read.
   *
   * @param endsStage whether another stage reads it, in which case it has its link's own name
   */
  Block.Relation close(Block block, boolean endsStage) {
    Identifiers aliases = new Identifiers(dialect);
    Map<Column, String> named = new LinkedHashMap<>();
    List<Query.Item> items = new ArrayList<>();
    Optional<Block.Relation> star = block.base.filter(base -> passesAll(block, base));
    Map<Column, Sql> starred = new LinkedHashMap<>();
    star.ifPresent(
        base ->
            base.columns()
                .forEach(
                    (column, sql) -> {
                      named.put(column, aliases.unique(((Sql.Name) sql).column()));
                      starred.put(column, sql);
                    }));
    block.columns.forEach(
        (column, sql) -> {
          if (!starred.containsKey(column)) {
            named.put(column, aliases.unique(column.name()));
            items.add(new Query.Item(sql, Lookups.get(named, column)));
          }
        });
    boolean fenced =
        block.tail.isEmpty()
            && block.columns.values().stream()
                .anyMatch(sql -> sql.weight() > HEAVY || sql.isVolatile());
    if (fenced) {
      block.tail.add(dialect.fence());
    }
    boolean inlined = block.tail.isEmpty() && block.phase == Block.Phase.ROWS;
    return add(
        block.origin,
        endsStage,
        block.select(star.map(Block.Relation::name), items),
        named,
        column -> inlined ? block.get(column).weight() : 1);
  }

  /** A star keeps a long chain of variables from listing all the earlier ones at each step. */
  private static boolean passesAll(Block block, Block.Relation base) {
    return block.phase != Block.Phase.GROUPS
        && base.complete()
        && !base.columns().isEmpty()
        && base.columns().entrySet().stream()
            .allMatch(column -> column.getValue().equals(block.columns.get(column.getKey())));
  }

  Block.Relation add(
      Origin origin,
      boolean endsStage,
      Query query,
      Map<Column, String> aliases,
      Function<Column, Long> weights) {
    String name = names.unique(naming.apply(origin.label() + (endsStage ? "" : ".step")));
    parts.add(new Query.Part(name, query));
    Map<Column, Sql> columns = new LinkedHashMap<>();
    aliases.forEach(
        (column, alias) -> columns.put(column, new Sql.Name(name, alias, weights.apply(column))));
    return new Block.Relation(name, columns, true);
  }
}
