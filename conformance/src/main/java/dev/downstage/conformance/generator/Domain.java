package dev.downstage.conformance.generator;

import dev.downstage.conformance.fixture.Database;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.type.Declaration;
import dev.downstage.core.type.Type;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A kind of column: how each database stores it, and its values.
 *
 * @param usual few, so that keys match and rows tie
 * @param extreme values at the edge of the type, on which arithmetic is apt to overflow
 */
record Domain(
    Family family, Map<Database.Kind, Stored> stored, List<String> usual, List<String> extreme) {

  /**
   * @param type what a flow must see
   * @param columnType if it is not the usual one for that type
   */
  record Stored(Type type, Optional<String> columnType, List<String> setup) {}

  /** The values are parted by {@code |}. */
  static Domain of(Family family, String type, String values) {
    Stored plain = new Stored(parse(type), Optional.empty(), List.of());
    return new Domain(
        family,
        Map.of(
            Database.Kind.POSTGRES,
            plain,
            Database.Kind.MARIADB,
            plain,
            Database.Kind.DUCKDB,
            plain),
        split(values),
        List.of());
  }

  Domain extremes(String values) {
    return new Domain(family, stored, usual, split(values));
  }

  Domain postgres(String type, String columnType, String... setup) {
    return in(
        Database.Kind.POSTGRES, new Stored(parse(type), Optional.of(columnType), List.of(setup)));
  }

  Domain duckDb(String type, String columnType) {
    return in(Database.Kind.DUCKDB, new Stored(parse(type), Optional.of(columnType), List.of()));
  }

  Domain mariaDb(String type, String columnType) {
    return in(Database.Kind.MARIADB, new Stored(parse(type), Optional.of(columnType), List.of()));
  }

  private Domain in(Database.Kind kind, Stored own) {
    Map<Database.Kind, Stored> all = new EnumMap<>(stored);
    all.put(kind, own);
    return new Domain(family, Map.copyOf(all), usual, extreme);
  }

  private static Type parse(String type) {
    return Declaration.parse(Text.given("type", type)).type();
  }

  private static List<String> split(String values) {
    return List.of(values.split("\\|", -1));
  }
}
