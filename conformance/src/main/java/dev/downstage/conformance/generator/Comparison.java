package dev.downstage.conformance.generator;

import dev.downstage.conformance.cases.Bench;
import dev.downstage.conformance.cases.Case;
import dev.downstage.conformance.cases.CaseWriter;
import dev.downstage.conformance.cases.OnDatabases;
import dev.downstage.conformance.cases.OnInterpreter;
import dev.downstage.conformance.fixture.Database;
import dev.downstage.core.algebra.Lookups;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.flow.Settings;
import dev.downstage.core.type.Type;
import dev.downstage.planner.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs random flows at every site, and holds each to what the interpreter gives. */
public final class Comparison implements AutoCloseable {
  /** One flow in so many also goes through the whole product, from the project file on. */
  private static final int SAMPLE = 16;

  private static final List<Settings.Mode> MODES =
      List.of(Settings.Mode.ETL, Settings.Mode.SOURCE, Settings.Mode.TARGET);

  /** DuckDB brings two operands to one scale first, and may fail where that takes 39 digits. */
  private static final Pattern PAST_38_DIGITS =
      Pattern.compile("says: (Casting|Could not cast) value \\S+ to (type )?DECIMAL\\(38,");

  private final Map<Database.Kind, Bench> benches = new EnumMap<>(Database.Kind.class);
  private final Path scratch;

  /** How a flow ended. Where the databases' types make it end in two ways, the later counts. */
  public enum Ending {
    PUSHED_WHOLE_WITH_ROWS,
    PARTLY_IN_THE_ENGINE,
    NO_ROWS,
    ROW_ERROR,
    /** Not compared: a site may hold a wider value, or never compute one that it does not need. */
    OVERFLOW,
    DIFFERENT
  }

  /**
   * @param shrunk for a difference, a case file that shows it
   */
  public record Result(long seed, Ending ending, Optional<String> shrunk) {}

  @FunctionalInterface
  private interface Run {
    /** Fails if the rows differ, and tells whether the engine did work that was to be pushed. */
    boolean fallsBack(Case answered) throws SQLException, IOException;
  }

  private record Trial(String title, Database.Kind source, Run run) {}

  private record Outcome(Ending ending, String difference) {
    /** Tells wrong rows from a failure, so that shrinking keeps to one fault. */
    String symptom() {
      return difference.replaceFirst("(?s)^(the \\w+ of|.*? says: \\D{0,20}|.{0,20}).*", "$1");
    }
  }

  public Comparison(Path scratch) throws SQLException {
    this.scratch = scratch;
    for (Database.Kind kind : Database.Kind.values()) {
      benches.put(kind, new Bench(kind, RandomTable.specimen().in(kind), scratch));
    }
  }

  public Result compare(RandomFlow flow) {
    Ending latest = Ending.PUSHED_WHOLE_WITH_ROWS;
    for (Trial trial : trials(flow)) {
      Case given = flow.in(trial.source());
      Outcome outcome = attempt(given, trial);
      if (outcome.ending() == Ending.DIFFERENT) {
        return new Result(
            flow.seed(), Ending.DIFFERENT, Optional.of(shrunk(given, trial, outcome)));
      }
      latest = Collections.max(List.of(latest, outcome.ending()));
    }
    return new Result(flow.seed(), latest, Optional.empty());
  }

  /** Pushed to each database, and in the engine from one of them. */
  private List<Trial> trials(RandomFlow flow) {
    Dice dice = new Dice(~flow.seed());
    List<Database.Kind> kinds = List.of(Database.Kind.values());
    List<Trial> trials = new ArrayList<>();
    kinds.forEach(kind -> trials.add(onBench(kind, dice.pick(MODES.subList(1, MODES.size())))));
    trials.add(onBench(dice.pick(kinds), Settings.Mode.ETL));
    if (dice.oneIn(SAMPLE)) {
      Database.Kind from = dice.pick(kinds);
      // Only PostgreSQL can take back a decimal of undeclared precision as it is.
      boolean portable =
          flow.in(from).given().values().stream()
              .flatMap(table -> table.grid().columns().values().stream())
              .noneMatch(column -> column.type().is(Type.Kind.UNDECLARED_DECIMAL));
      trials.add(inProduct(from, portable ? dice.pick(kinds) : from, dice.pick(MODES)));
    }
    return trials;
  }

  private Trial onBench(Database.Kind kind, Settings.Mode mode) {
    return new Trial(
        Names.of(kind) + ", " + Names.of(mode),
        kind,
        answered ->
            Lookups.get(benches, kind).verify(answered, mode).verdict()
                    != Plan.Verdict.FULL_PUSHDOWN
                && mode != Settings.Mode.ETL);
  }

  private Trial inProduct(Database.Kind from, Database.Kind to, Settings.Mode mode) {
    return new Trial(
        Names.of(from) + " to " + Names.of(to) + ", " + Names.of(mode),
        from,
        answered -> {
          new OnDatabases(answered, from, to, mode)
              .verifyRows(Files.createTempDirectory(scratch, "flow"));
          return false;
        });
  }

  private static Outcome attempt(Case given, Trial trial) {
    try {
      Case answered = new OnInterpreter(given).answered();
      if (answered.fails().equals(Optional.of(Case.OVERFLOW))) {
        return new Outcome(Ending.OVERFLOW, "");
      }
      boolean fallsBack = trial.run().fallsBack(answered);
      if (answered.fails().isPresent()) {
        return new Outcome(Ending.ROW_ERROR, "");
      }
      if (!answered.expectsRows()) {
        return new Outcome(Ending.NO_ROWS, "");
      }
      return new Outcome(
          fallsBack ? Ending.PARTLY_IN_THE_ENGINE : Ending.PUSHED_WHOLE_WITH_ROWS, "");
    } catch (AssertionError wrong) {
      String message = String.valueOf(wrong.getMessage());
      return PAST_38_DIGITS.matcher(message).find() && hasHugeNumber(given)
          ? new Outcome(Ending.OVERFLOW, "")
          : new Outcome(Ending.DIFFERENT, message);
    } catch (RuntimeException | SQLException | IOException fault) {
      return new Outcome(
          Ending.DIFFERENT,
          Stream.concat(Stream.of(fault), Stream.of(fault.getStackTrace()).limit(6))
              .map(Object::toString)
              .collect(Collectors.joining("\n  at ")));
    }
  }

  private static boolean hasHugeNumber(Case given) {
    return given.given().values().stream()
        .flatMap(table -> table.grid().rows().stream())
        .flatMap(List::stream)
        .anyMatch(cell -> cell != null && cell.matches("-?\\d{18,}.*"));
  }

  private String shrunk(Case given, Trial trial, Outcome found) {
    Case small =
        found.difference().equals(Bench.ENDLESS)
            ? given
            : Shrinker.shrink(
                given, edit -> attempt(edit, trial).symptom().equals(found.symptom()));
    String comment =
        trial.title() + ": " + (small.equals(given) ? found : attempt(small, trial)).difference();
    return comment.lines().map(line -> "# " + line + "\n").collect(Collectors.joining())
        + CaseWriter.write(completed(small, trial.source()));
  }

  /** With its answers and its gaps, unless working those out is what goes wrong. */
  private Case completed(Case small, Database.Kind kind) {
    try {
      Case answered = new OnInterpreter(small).answered();
      Map<String, List<String>> gaps = new LinkedHashMap<>();
      for (Settings.Mode mode : MODES.subList(1, MODES.size())) {
        gaps.put(
            Names.of(mode),
            Lookups.get(benches, kind).plan(small, mode).stages().stream()
                .filter(Plan.Placed::transformsInEngine)
                .map(placed -> placed.stage().name())
                .toList());
      }
      gaps.values().removeIf(List::isEmpty);
      return new Case(
          small.name(),
          small.given(),
          small.parameters(),
          small.stages(),
          answered.expected(),
          answered.fails(),
          gaps,
          "");
    } catch (RuntimeException fault) {
      return small;
    }
  }

  @Override
  public void close() throws SQLException {
    for (Bench bench : benches.values()) {
      bench.close();
    }
  }
}
