package dev.downstage.sql.writer;

import dev.downstage.core.diagnostic.Names;
import dev.downstage.sql.dialect.Dialect;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Hands out names that differ in any letter case, and that no database cuts short. */
final class Identifiers {
  /** Leaves room for a counter. */
  private static final int SPARE = 8;

  private final int longest;
  private final Predicate<String> reserved;
  private final Set<String> taken = new HashSet<>();
  private final Map<String, Integer> counters = new HashMap<>();

  Identifiers(Dialect dialect) {
    this(dialect, name -> false);
  }

  Identifiers(Dialect dialect, Predicate<String> reserved) {
    this.longest = dialect.longestName();
    this.reserved = reserved;
  }

  String unique(String wanted) {
    String name = wanted.isEmpty() ? "unnamed" : wanted.replace('\0', ' ');
    if (fits(name, longest) && take(name)) {
      return name;
    }
    while (!fits(name, longest - SPARE)) {
      name = name.substring(0, name.offsetByCodePoints(Math.min(name.length(), longest), -1));
    }
    String numbered;
    do {
      numbered = name + "_" + counters.merge(Names.fold(name), 2, (last, unused) -> last + 1);
    } while (!take(numbered));
    return numbered;
  }

  private boolean take(String name) {
    return !reserved.test(name) && taken.add(Names.fold(name));
  }

  private static boolean fits(String name, int bytes) {
    return name.getBytes(StandardCharsets.UTF_8).length <= bytes;
  }
}
