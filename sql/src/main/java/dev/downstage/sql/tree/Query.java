package dev.downstage.sql.tree;

import java.util.List;
import java.util.Optional;

/** A query, or a part of one. */
public sealed interface Query {
  record Item(Sql value, String alias) {}

  sealed interface From {}

  /** A table, a named part of the query, or a call that gives rows. */
  record Source(Sql source, String alias, List<String> columnAliases) implements From {}

  /** A user's query, which is printed exactly as it is. */
  record Nested(String text, String alias) implements From {}

  record Joined(From left, String kind, Source right, Optional<Sql> on) implements From {}

  /**
   * @param star a relation whose every column comes before the items
   * @param tail clauses that follow ORDER BY
   */
  record Select(
      Optional<String> star,
      List<Item> items,
      From from,
      List<Sql> where,
      List<Sql> groupBy,
      List<Sql> having,
      List<Sql> orderBy,
      List<String> tail)
      implements Query {}

  record UnionAll(List<Select> branches) implements Query {}

  record Part(String name, Query query) {}

  record With(List<Part> parts, Query body) implements Query {}
}
