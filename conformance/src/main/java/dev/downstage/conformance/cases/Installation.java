package dev.downstage.conformance.cases;

import dev.downstage.conformance.fixture.Database;
import dev.downstage.planner.Plan;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The databases that the runs of one case share, and the plans that have been run on them. */
public final class Installation {
  private static final Pattern RUN_ID = Pattern.compile("downstage_\\p{XDigit}{8}");

  private final Case given;
  private final Path folder;
  private final Map<Database.Kind, Database> sources = new EnumMap<>(Database.Kind.class);
  private final Map<Database.Kind, Database> targets = new EnumMap<>(Database.Kind.class);
  private final Set<List<String>> plans = new HashSet<>();

  public Installation(Case given, Path folder) {
    this.given = given;
    this.folder = folder;
  }

  Path folder() {
    return folder;
  }

  Database source(Database.Kind kind) {
    return sources.computeIfAbsent(
        kind,
        unused -> {
          Database database = kind.create(folder);
          Tables.create(database, given.given());
          return database;
        });
  }

  Database target(Database.Kind from, Database.Kind to) {
    return from == to ? source(from) : targets.computeIfAbsent(to, kind -> kind.create(folder));
  }

  /** Whether no earlier plan between these databases had the same SQL at the same sites. */
  boolean isNew(String databases, Plan plan) {
    Stream<String> steps =
        plan.steps().stream()
            .map(step -> step.site() + " " + RUN_ID.matcher(step.sql().text()).replaceAll(""));
    return plans.add(Stream.concat(Stream.of(databases), steps).toList());
  }

  /** Undoes a run. What a case sets up for itself may keep state, so that is made anew. */
  void restore(Connection target) throws SQLException {
    try (Statement statement = target.createStatement()) {
      for (String link : given.expected().keySet()) {
        statement.execute("DROP TABLE IF EXISTS " + Tables.quote(Case.tableOf(link)));
      }
    }
    if (given.given().values().stream().anyMatch(table -> !table.setup().isEmpty())) {
      sources.clear();
    }
  }
}
