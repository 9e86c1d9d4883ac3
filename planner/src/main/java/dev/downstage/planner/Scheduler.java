package dev.downstage.planner;

import dev.downstage.core.algebra.Input;
import dev.downstage.core.algebra.Node;
import dev.downstage.core.algebra.Operator;
import dev.downstage.core.algebra.Origin;
import dev.downstage.core.catalog.Privilege;
import dev.downstage.core.catalog.Table;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.sink.Result;
import dev.downstage.core.sink.Sink;
import dev.downstage.core.sink.Trigger;
import dev.downstage.core.type.Type;
import dev.downstage.sql.duckdb.DuckDbFiles;
import dev.downstage.sql.tree.SqlText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Orders a plan's steps: lock, check, prepare everything, and only then touch the targets. */
final class Scheduler {
  private final Segments segments;
  private final Terms terms;
  private final Steps steps = new Steps();
  private final Feeder feeder;
  private final TargetTables tables;
  private final List<String> notes = new ArrayList<>();

  Scheduler(
      Placement placement,
      Segments segments,
      Optional<Estimates> estimates,
      List<Trigger> triggers) {
    Work work = placement.work();
    this.segments = segments;
    this.terms = placement.terms();
    this.feeder = new Feeder(segments, placement, estimates, steps);
    this.tables = new TargetTables(work, terms, segments::newName, steps);
    work.nodes().forEach(this::noteNeeds);
    for (Site site : segments.unsteady()) {
      Origin origin =
          work.nodes().stream()
              .filter(node -> placement.site(node).equals(site))
              .findFirst()
              .orElseThrow()
              .origin();
      steps.open(
          Step.of(
              "read without locking the sources",
              origin,
              site,
              site.statements().readWithoutLocks(),
              new Step.Execute()));
    }
    tables.open();
    triggers.stream().filter(Trigger::before).forEach(this::trigger);
    work.sinks().stream().filter(sink -> !(sink instanceof Sink.Write)).forEach(this::query);
    work.sinks().stream()
        .filter(Sink.FileWrite.class::isInstance)
        .forEach(sink -> writeFile((Sink.FileWrite) sink));
    List<Runnable> loads = tables.inLoadOrder().stream().map(this::prepareLoad).toList();
    steps.endPhase();
    tables.prepare();
    loads.forEach(Runnable::run);
    triggers.stream().filter(trigger -> !trigger.before()).forEach(this::trigger);
    steps.endPhase();
    feeder.dropAll();
    tables.publish();
  }

  Steps steps() {
    return steps;
  }

  List<String> notes() {
    return List.copyOf(notes);
  }

  /** A table's own connection must be allowed to read it, whichever does. */
  private void noteNeeds(Node node) {
    if (node.scanned().orElse(null) instanceof Input.OfTable table) {
      steps.need(new Need(table.connection(), Privilege.SELECT, table.name(), node.origin()));
    }
    node.drawn()
        .ifPresent(
            sequence ->
                steps.need(
                    new Need(
                        sequence.connection(), Privilege.DRAW, sequence.name(), node.origin())));
  }

  private void trigger(Trigger trigger) {
    String purpose =
        "run the trigger "
            + (trigger.before() ? "before " : "after ")
            + Names.cite(trigger.origin().stage());
    steps.endPhase();
    if (trigger.action() instanceof Trigger.Statement statement) {
      Site site = terms.site(statement.connection());
      steps.add(
          Step.of(
              purpose,
              trigger.origin(),
              site,
              site.statements().custom(statement.sql(), !trigger.before()),
              new Step.Execute()));
    } else {
      steps.add(
          Step.of(
              purpose,
              trigger.origin(),
              Site.ENGINE,
              SqlText.of(""),
              new Step.Call(((Trigger.Call) trigger.action()).routine())));
    }
    steps.endPhase();
  }

  private void query(Sink sink) {
    String stage = Names.cite(sink.origin().stage());
    if (sink instanceof Sink.Assertion assertion) {
      query(sink, "check the rows of " + stage, new Step.Check(assertion), List.of());
    } else if (sink instanceof Sink.Log log) {
      query(sink, "log for " + stage, new Step.Log(log), List.of());
    } else if (sink instanceof Sink.Tally tally) {
      String whose = tally.count() == Sink.Count.PASSED ? "on " : Names.of(tally.count()) + " by ";
      query(
          sink,
          "count the rows " + whose + Names.cite(tally.subject()),
          new Step.Count(tally),
          List.of(new Step.Counted(tally.subject(), tally.count())));
    } else {
      query(sink, "read " + stage, new Step.Show((Sink.Preview) sink), List.of());
    }
  }

  private void query(Sink sink, String purpose, Step.Action action, List<Step.Counted> counts) {
    Segment segment = segments.of(sink);
    feeder.feed(segment, segment.site());
    Step.Reading query = feeder.reading(segment);
    steps.add(
        new Step(
            purpose,
            sink.origin(),
            segment.site(),
            query.sql(),
            action,
            counts,
            Optional.of(query)));
  }

  private void writeFile(Sink.FileWrite write) {
    Segment placed = segments.of(write);
    Segment segment = placed.site().isEngine() ? placed : segments.through(placed, Site.ENGINE);
    feeder.feed(segment, Site.ENGINE);
    Path aside = write.path().resolveSibling("." + segments.newName() + ".tmp");
    steps.add(
        new Step(
            "write " + write.path().getFileName() + " aside",
            write.origin(),
            Site.ENGINE,
            DuckDbFiles.write(write, segment.result(), aside),
            new Step.WriteFile(write, aside, DuckDbFiles.countRewritten(write)),
            counts(write),
            Optional.of(feeder.reading(segment))));
  }

  private List<Step.Counted> counts(Sink.Write write) {
    List<Step.Counted> counts =
        new ArrayList<>(List.of(new Step.Counted(write.origin().stage(), Sink.Count.WRITTEN)));
    write.rejectsOf().ifPresent(stage -> counts.add(new Step.Counted(stage, Sink.Count.REJECTED)));
    counts.addAll(feeder.links(segments.of(write)));
    return counts;
  }

  /** Does now whatever must see the databases as they were, and gives the rest of the load. */
  private Runnable prepareLoad(Sink.TableWrite write) {
    Site target = terms.site(write.connection());
    Segment placed = segments.of(write);
    Optional<Segment> direct =
        carriedUnchanged(placed, target)
            .filter(
                from ->
                    canLoad(write) && !tables.isExposed(from) && feeder.canReturn(from, target));
    if (direct.isPresent()) {
      return transfer(direct.get(), write, target);
    }
    boolean elsewhere = !placed.site().equals(target);
    if (elsewhere && canLoad(write) && !tables.isExposed(placed)) {
      return transfer(placed, write, target);
    }
    boolean exposed = tables.isExposed(placed) && (elsewhere || !tables.isOnlyAppend(write));
    if (exposed) {
      notes.add(
          "The rows for "
              + write.table()
              + " are staged first, because what they are read from may be a table that this flow"
              + " changes.");
    }
    Segment rows = elsewhere || exposed ? segments.through(placed, target) : placed;
    feeder.fillAllBut(Optional.empty(), rows);
    return () ->
        steps.add(
            new Step(
                "insert into " + write.table(),
                write.origin(),
                target,
                target.statements().insert(tables.filledFor(write), write.columns(), rows.result()),
                new Step.Execute(),
                counts(write),
                Optional.of(feeder.reading(rows))));
  }

  /** A bulk load cannot cast text to a database's own type, and bypasses views and policies. */
  private static boolean canLoad(Sink.TableWrite write) {
    boolean plain =
        write.preparation() == Sink.Preparation.RECREATE
            || write.existing().map(Table::plain).orElse(true);
    return plain
        && write.columns().stream().noneMatch(column -> column.type() instanceof Type.Native);
  }

  /** Where the segment only renames rows that come from another site, those rows at that site. */
  private Optional<Segment> carriedUnchanged(Segment segment, Site target) {
    List<Column> columns = segment.result().columns();
    Node node = segment.result().node();
    while (node.operator() instanceof Operator.Project project && project.isTrivial()) {
      columns = columns.stream().map(project::sourceOf).toList();
      node = node.inputs().get(0);
    }
    List<Column> carried = columns;
    boolean onTheWay =
        node.inputs().isEmpty() && (segment.site().isEngine() || segment.site().equals(target));
    return segments.needs(segment).stream()
        .findFirst()
        .filter(supply -> onTheWay && feeder.canFlow(supply) && supply.passage().isEmpty())
        .map(
            supply ->
                new Segment(
                    supply.from.site(),
                    new Result(supply.from.result().node(), carried),
                    supply.from.end()));
  }

  private Runnable transfer(Segment from, Sink.TableWrite write, Site target) {
    Optional<Supply> stream =
        feeder.stream(from, target).filter(supply -> !tables.isExposed(supply.from));
    feeder.fillAllBut(stream, from);
    return () -> {
      stream.ifPresent(supply -> feeder.carry(supply, Step.Landing.STREAM, target));
      Feeder.Destination table =
          new Feeder.Destination(
              target,
              tables.filledFor(write),
              write.columns(),
              Step.Landing.TARGET,
              Optional.empty());
      feeder.carry("load " + write.table(), write.origin(), from, table, target, counts(write));
    };
  }
}
