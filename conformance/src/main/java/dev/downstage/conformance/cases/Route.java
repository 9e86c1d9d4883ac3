package dev.downstage.conformance.cases;

import dev.downstage.conformance.fixture.Database;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.flow.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Where a case's tables are, where its rows go, and the settings that it runs under.
 *
 * @param elsewhere the tables that are not in {@code from}
 */
public record Route(
    Database.Kind from,
    Map<String, Database.Kind> elsewhere,
    Database.Kind to,
    Settings.Mode mode,
    Settings.Materialization policy) {
  public static Route within(Database.Kind kind, Settings.Mode mode) {
    return new Route(kind, Map.of(), kind, mode, Settings.Materialization.NESTED);
  }

  /** Three modes within each database. */
  public static List<Route> usual() {
    return Database.Kind.available().stream()
        .flatMap(
            kind ->
                Stream.of(Settings.Mode.ETL, Settings.Mode.SOURCE, Settings.Mode.TARGET)
                    .map(mode -> within(kind, mode)))
        .toList();
  }

  /** Every mode and policy, from each database to each. */
  public static List<Route> all() {
    List<Route> routes = new ArrayList<>();
    for (Database.Kind from : Database.Kind.available()) {
      for (Database.Kind to : Database.Kind.available()) {
        for (Settings.Mode mode : Settings.Mode.values()) {
          Stream.of(Settings.Materialization.values())
              .forEach(policy -> routes.add(new Route(from, Map.of(), to, mode, policy)));
        }
      }
    }
    return routes;
  }

  public boolean isWithinOne() {
    return from == to && elsewhere.isEmpty();
  }

  public Database.Kind of(String table) {
    return elsewhere.getOrDefault(table, from);
  }

  Settings.Overrides settings() {
    return new Settings.Overrides(
        Optional.of(mode),
        Optional.of(policy),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty());
  }

  String databases() {
    return Names.of(from)
        + (elsewhere.isEmpty() ? "" : " with " + Names.fold(new TreeMap<>(elsewhere).toString()))
        + (from == to ? "" : " to " + Names.of(to));
  }

  @Override
  public String toString() {
    return databases()
        + ", "
        + Names.of(mode)
        + (policy == Settings.Materialization.NESTED ? "" : ", " + Names.of(policy));
  }
}
