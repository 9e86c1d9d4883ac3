package dev.downstage.conformance.cases;

import dev.downstage.conformance.fixture.Database;
import dev.downstage.conformance.fixture.Sandbox;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.flow.CheckedFlow;
import dev.downstage.core.flow.Settings;
import dev.downstage.core.sink.Sink;
import dev.downstage.core.type.Type;
import dev.downstage.planner.CompileLog;
import dev.downstage.planner.Plan;
import dev.downstage.planner.Site;
import dev.downstage.runtime.project.Compiled;
import dev.downstage.runtime.project.Project;
import dev.downstage.runtime.project.Request;
import dev.downstage.runtime.run.Progress;
import dev.downstage.runtime.run.Report;
import dev.downstage.runtime.run.Runner;
import dev.downstage.sql.dialect.Dialect;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Runs a case from one kind of database to another, or within one, and checks where it ran. */
public record OnDatabases(Case given, Database.Kind from, Database.Kind to, Settings.Mode mode) {
  /** Each mode within each database. */
  public static List<OnDatabases> usual(Case given) {
    return all(given).stream().filter(run -> run.from == run.to).toList();
  }

  public static List<OnDatabases> all(Case given) {
    List<OnDatabases> runs = new ArrayList<>();
    for (Database.Kind from : Database.Kind.values()) {
      for (Database.Kind to : Database.Kind.values()) {
        Stream.of(Settings.Mode.ETL, Settings.Mode.SOURCE, Settings.Mode.TARGET)
            .forEach(mode -> runs.add(new OnDatabases(given, from, to, mode)));
      }
    }
    return runs;
  }

  public String title() {
    return title(from, to) + ", " + Names.of(mode);
  }

  private static String title(Database.Kind from, Database.Kind to) {
    return Names.of(from) + (from == to ? "" : " to " + Names.of(to));
  }

  private String out() {
    return from == to ? "db" : "other";
  }

  public void verify(Path folder) throws SQLException {
    verify(new Installation(given, folder));
  }

  /** Holds the plan to its placement, and to its rows unless the very same plan has given them. */
  public void verify(Installation installation) throws SQLException {
    Compiled compiled = compile(installation);
    try {
      verifyPlacement(compiled.plan(), mode == Settings.Mode.SOURCE ? "db" : out());
      if (installation.isNew(title(from, to), compiled.plan())) {
        run(compiled, installation);
      }
    } catch (AssertionError wrong) {
      throw new AssertionError(
          given.name()
              + " ("
              + title()
              + "): "
              + wrong.getMessage()
              + (Boolean.getBoolean("cases.sql") ? "\n" + compiled.script() : ""),
          wrong);
    }
  }

  /** Holds the run to its rows, wherever its stages are placed. */
  public void verifyRows(Path folder) throws SQLException {
    Installation installation = new Installation(given, folder);
    run(compile(installation), installation);
  }

  private Compiled compile(Installation installation) {
    Path folder = installation.folder();
    new Sandbox(folder)
        .connect(Map.of("db", installation.source(from), "other", installation.target(from, to)))
        .write("case.yaml", given.flow("db", out()));
    Settings.Overrides settings =
        new Settings.Overrides(
            Optional.of(mode), Optional.empty(), Optional.empty(), Optional.empty());
    return Project.at(folder, folder, Map.of())
        .compile(
            folder.resolve("case.yaml"), new Request(settings, Map.of(), Map.of(), false, folder));
  }

  private void run(Compiled compiled, Installation installation) throws SQLException {
    Report report = new Runner(compiled, Progress.NONE).run();
    try (Connection target = installation.target(from, to).connect()) {
      try {
        Expectations.failure(given.fails(), report.failure().map(Report.Failed::message));
        verifyTargets(compiled.plan(), target);
      } finally {
        installation.restore(target);
      }
    }
  }

  /** A stage that falls back in silence fails, and so does a declared gap that has closed. */
  private void verifyPlacement(Plan plan, String pushedTo) {
    Set<String> declared = given.unpushed(mode == Settings.Mode.SOURCE ? from : to, mode);
    Map<String, String> expected = new TreeMap<>();
    Map<String, String> actual = new TreeMap<>();
    for (Plan.Placed stage : plan.stages()) {
      String name = stage.stage().name();
      if (stage.stage().role() == CheckedFlow.Role.TRANSFORM && stage.site().isPresent()) {
        // What leads to a gap cannot be done in a target that its rows have yet to reach.
        boolean beforeGap =
            from != to
                && mode == Settings.Mode.TARGET
                && declared.stream()
                    .anyMatch(gap -> stage.reason().contains("feeds " + Names.cite(gap)));
        expected.put(
            name,
            mode == Settings.Mode.ETL || declared.contains(name) || beforeGap
                ? "engine"
                : pushedTo);
        actual.put(name, CompileLog.site(stage));
      }
    }
    Expectations.equal(
        "where the stages ran\n" + new CompileLog(given.name(), plan).placement(),
        expected,
        actual);
    if (mode != Settings.Mode.ETL && !declared.isEmpty()) {
      Expectations.equal(
          "whether a reason says " + Names.cite(given.because()),
          true,
          plan.stages().stream().anyMatch(stage -> stage.reason().contains(given.because())));
    }
    if (mode != Settings.Mode.ETL && declared.isEmpty() && from == to) {
      Expectations.equal(
          "the sites that it used", List.of("db"), plan.sites().stream().map(Site::name).toList());
    }
  }

  private void verifyTargets(Plan plan, Connection target) throws SQLException {
    if (given.fails().isEmpty()) {
      verifyWritten(plan, (query, width) -> Database.cells(target, query));
      return;
    }
    for (String link : given.expected().keySet()) {
      String table = Case.tableOf(link);
      Expectations.equal(
          "whether the failed run made " + table, false, Tables.exists(target, table));
    }
  }

  void verifyWritten(Plan plan, Tables.Reader target) throws SQLException {
    Dialect dialect =
        plan.sites().stream()
            .filter(site -> site.name().equals(out()))
            .findFirst()
            .orElseThrow()
            .dialect();
    // DuckDB's tables keep no length, and a case declares a database's own type as its text.
    UnaryOperator<Type> stored =
        type ->
            dialect.storedType(
                type instanceof Type.Native
                        || (from == Database.Kind.DUCKDB && type.is(Type.Kind.TEXT))
                    ? Type.STRING
                    : type);
    for (Map.Entry<String, Grid> link : given.expected().entrySet()) {
      String table = Case.tableOf(link.getKey());
      Sink.TableWrite write =
          (Sink.TableWrite)
              plan.writes().stream()
                  .filter(each -> each.origin().stage().equals(table))
                  .findFirst()
                  .orElseThrow();
      Expectations.columns(link.getKey(), link.getValue(), stored, write.columns());
      Expectations.rows(
          link.getKey(), link.getValue(), Tables.read(target, to, table, link.getValue()));
    }
  }
}
