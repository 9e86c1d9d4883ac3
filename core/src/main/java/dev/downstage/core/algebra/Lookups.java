package dev.downstage.core.algebra;

import java.util.Map;
import java.util.Objects;

/** Reads a map whose key is there by construction. */
public final class Lookups {
  private Lookups() {}

  public static <K, V> V get(Map<K, V> map, K key) {
    return Objects.requireNonNull(map.get(key), () -> "nothing is known of " + key);
  }
}
