package dev.downstage.sql.writer;

import dev.downstage.sql.tree.Query;
import dev.downstage.sql.tree.Sql;
import java.util.HashMap;
import java.util.Map;

/** Counts the named parts that a database has to deal with in a query. */
final class QuerySize {
  private QuerySize() {}

  /**
   * @param repeatsParts whether a part counts once for each mention
   * @param views the size of each view that the query may read
   */
  static long of(Query.With query, boolean repeatsParts, Map<Sql, Long> views) {
    Map<Sql, Long> mentioned = new HashMap<>(views);
    long total = 0;
    for (Query.Part part : query.parts()) {
      long size = 1 + beneath(part.query(), mentioned);
      if (repeatsParts) {
        mentioned.put(Sql.identifier(part.name()), size);
      } else {
        total += size;
      }
    }
    return total + 1 + beneath(query.body(), mentioned);
  }

  private static long beneath(Query query, Map<Sql, Long> sizes) {
    return query instanceof Query.UnionAll union
        ? union.branches().stream().mapToLong(branch -> beneath(branch, sizes)).sum()
        : beneath(((Query.Select) query).from(), sizes);
  }

  private static long beneath(Query.From from, Map<Sql, Long> sizes) {
    if (from instanceof Query.Joined joined) {
      return beneath(joined.left(), sizes) + beneath(joined.right(), sizes);
    }
    return from instanceof Query.Source source ? sizes.getOrDefault(source.source(), 0L) : 0;
  }
}
