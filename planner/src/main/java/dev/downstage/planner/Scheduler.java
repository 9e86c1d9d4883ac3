package dev.downstage.planner;

import dev.downstage.core.algebra.Input;
import dev.downstage.core.algebra.Node;
import dev.downstage.core.algebra.Operator;
import dev.downstage.core.algebra.Origin;
import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.catalog.Table;
import dev.downstage.core.catalog.TableName;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.sink.Result;
import dev.downstage.core.sink.Sink;
import dev.downstage.core.sink.Trigger;
import dev.downstage.core.type.Type;
import dev.downstage.planner.Segments.Segment;
import dev.downstage.planner.Segments.Supply;
import dev.downstage.sql.duckdb.DuckDbFiles;
import dev.downstage.sql.tree.SqlText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Orders a plan's steps: lock, check, prepare everything, and only then touch the targets. */
final class Scheduler {

  private final Segments segments;
  private final Function<String, Site> sites;
  private final TargetTables tables;
  private final String runId;
  private final List<Step> steps = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final Set<Supply> filled = new LinkedHashSet<>();
  private final Set<Site> triggered = new HashSet<>();
  private final Set<String> countedSources = new HashSet<>();

  Scheduler(
      Work work,
      Segments segments,
      List<Trigger> triggers,
      Function<String, Site> sites,
      String runId) {

    this.segments = segments;
    this.sites = sites;
    this.tables = new TargetTables(work, sites);
    this.runId = runId;
    steps.addAll(tables.locks());
    triggers.stream().filter(Trigger::before).forEach(this::trigger);
    work.sinks().stream().filter(sink -> !(sink instanceof Sink.Write)).forEach(this::query);
    work.sinks().stream()
        .filter(Sink.FileWrite.class::isInstance)
        .forEach(sink -> writeFile((Sink.FileWrite) sink));
    List<Runnable> loads = tables.inLoadOrder().stream().map(this::prepareLoad).toList();
    steps.addAll(tables.preparations());
    loads.forEach(Runnable::run);
    triggers.stream().filter(trigger -> !trigger.before()).forEach(this::trigger);
    // A temporary table goes with its connection.
    filled.stream()
        .filter(supply -> !supply.table().qualifiers().isEmpty())
        .forEach(
            supply ->
                execute(
                    "drop a work table",
                    supply.scan().origin(),
                    supply.to(),
                    supply.to().statements().drop(supply.table()),
                    List.of()));
  }

  List<Step> steps() {
    return List.copyOf(steps);
  }

  List<String> notes() {
    return List.copyOf(notes);
  }

  private void trigger(Trigger trigger) {
    String purpose =
        "run the trigger "
            + (trigger.before() ? "before " : "after ")
            + Names.cite(trigger.origin().stage());
    if (trigger.action() instanceof Trigger.Statement statement) {
      Site site = sites.apply(statement.connection());
      triggered.add(site);
      execute(
          purpose, trigger.origin(), site, site.statements().custom(statement.sql()), List.of());
    } else {
      steps.add(
          new Step(
              purpose,
              trigger.origin(),
              Site.ENGINE,
              SqlText.of(""),
              new Step.Call(((Trigger.Call) trigger.action()).routine()),
              List.of()));
    }
  }

  private void query(Sink sink) {
    Segment segment = segments.of(sink);
    feed(segment, segment.site());
    String stage = Names.cite(sink.origin().stage());
    SqlText sql = segment.site().statements().query(segment.result());
    if (sink instanceof Sink.Assertion assertion) {
      steps.add(
          new Step(
              "check the rows of " + stage,
              sink.origin(),
              segment.site(),
              sql,
              new Step.Check(assertion),
              List.of()));
    } else if (sink instanceof Sink.Log log) {
      steps.add(
          new Step(
              "log for " + stage,
              sink.origin(),
              segment.site(),
              sql,
              new Step.Log(log),
              List.of()));
    } else if (sink instanceof Sink.Tally tally) {
      Step.Counted counted = new Step.Counted(sink.origin().stage(), tally.count());
      steps.add(
          new Step(
              "count the rows " + Names.of(tally.count()) + " by " + stage,
              sink.origin(),
              segment.site(),
              sql,
              new Step.Count(tally),
              List.of(counted)));
    } else {
      steps.add(
          new Step(
              "read " + stage,
              sink.origin(),
              segment.site(),
              sql,
              new Step.Show((Sink.Preview) sink),
              List.of()));
    }
  }

  private void writeFile(Sink.FileWrite write) {
    Segment placed = segments.of(write);
    Segment segment = placed.site().isEngine() ? placed : segments.through(placed, Site.ENGINE);
    feed(segment, Site.ENGINE);
    Path aside =
        write.path().resolveSibling(".downstage_" + runId + "_" + (steps.size() + 1) + ".tmp");
    SqlText sql = DuckDbFiles.write(write, segment.result(), aside);
    steps.add(
        new Step(
            "write " + write.path().getFileName() + " aside",
            write.origin(),
            Site.ENGINE,
            sql,
            new Step.WriteFile(write, aside, DuckDbFiles.countRewritten(write)),
            counts(write)));
  }

  private static List<Step.Counted> counts(Sink.Write write) {
    return Stream.concat(
            Stream.of(new Step.Counted(write.origin().stage(), Sink.Count.WRITTEN)),
            write.rejectsOf().map(stage -> new Step.Counted(stage, Sink.Count.REJECTED)).stream())
        .toList();
  }

  /** Does now whatever must see the databases as they were, and gives the rest of the load. */
  private Runnable prepareLoad(Sink.TableWrite write) {
    Site target = sites.apply(write.connection());
    Segment placed = segments.of(write);
    Optional<Segment> direct =
        carriedUnchanged(placed, target)
            .filter(from -> canLoad(write) && !tables.isExposed(from) && canReturn(from, target));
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
    segments.needs(rows).forEach(this::fill);
    return () ->
        execute(
            "insert into " + write.table(),
            write.origin(),
            target,
            target.statements().insert(write.table(), write.columns(), rows.result()),
            counts(write));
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
        .filter(supply -> onTheWay && isUnread(supply) && supply.passage().isEmpty())
        .map(
            supply ->
                new Segment(
                    supply.from().site(), new Result(supply.from().result().node(), carried)));
  }

  private boolean isUnread(Supply supply) {
    return supply.once() && !filled.contains(supply) && moves(supply);
  }

  private static boolean moves(Supply supply) {
    return !supply.from().site().equals(supply.to()) || supply.passage().isPresent();
  }

  /**
   * Rows that go back where they came from are read on a second connection, which sees neither a
   * work table nor what a trigger did.
   */
  private boolean canReturn(Segment from, Site destination) {
    return from.site().isEngine()
        || !from.site().equals(destination)
        || !(triggered.contains(destination) || from.scans(Input.OfWorkTable.class::isInstance));
  }

  private Runnable transfer(Segment from, Sink.TableWrite write, Site target) {
    Optional<Supply> stream =
        stream(from, target).filter(supply -> !tables.isExposed(supply.from()));
    fillAllBut(stream, from);
    return () -> {
      stream.ifPresent(supply -> carry(supply, true, target));
      carry(
          "load " + write.table(),
          write.origin(),
          from,
          new Destination(target, write.table(), write.columns(), Optional.empty()),
          false,
          target,
          counts(write));
    };
  }

  /** Readies what the segment reads, for a statement that follows at once. */
  private void feed(Segment segment, Site destination) {
    Optional<Supply> stream = stream(segment, destination);
    fillAllBut(stream, segment);
    stream.ifPresent(supply -> carry(supply, true, destination));
  }

  /** The engine streams the input of a statement that has no other. */
  private Optional<Supply> stream(Segment segment, Site destination) {
    boolean single = segment.site().isEngine() && segment.leaves().size() == 1;
    return segments.needs(segment).stream()
        .filter(supply -> single && isUnread(supply) && canReturn(supply.from(), destination))
        .findFirst();
  }

  private void fillAllBut(Optional<Supply> stream, Segment segment) {
    segments.needs(stream.map(Supply::from).orElse(segment)).forEach(this::fill);
  }

  private void fill(Supply supply) {
    if (!filled.add(supply)) {
      return;
    }
    Site site = supply.to();
    Origin origin = supply.scan().origin();
    String rows = "the rows of " + Names.cite(origin.label());
    if (!moves(supply)) {
      feed(supply.from(), site);
      execute(
          "store " + rows + (supply.once() ? "" : " for their several readers"),
          origin,
          site,
          site.statements().createWorkTable(supply.table(), supply.from().result()),
          List.of());
    } else {
      Optional<Supply> stream = stream(supply.from(), site);
      fillAllBut(stream, supply.from());
      execute(
          "make a work table for " + rows,
          origin,
          site,
          site.statements().createWorkTable(supply.table(), supply.columns()),
          List.of());
      stream.ifPresent(inner -> carry(inner, true, site));
      carry(supply, false, site);
    }
    site.dialect()
        .analyze(supply.table())
        .ifPresent(sql -> execute("analyze the work table", origin, site, sql, List.of()));
  }

  private record Destination(
      Site site, TableName table, List<StoredColumn> columns, Optional<Step.Passage> passage) {}

  private void carry(Supply supply, boolean streamed, Site finalSite) {
    Origin origin = supply.scan().origin();
    String purpose =
        (streamed ? "stream" : "copy")
            + " the rows of "
            + Names.cite(origin.label())
            + (supply.passage().isPresent() ? " through the row pass" : "");
    carry(
        purpose,
        origin,
        supply.from(),
        new Destination(supply.to(), supply.table(), supply.columns(), supply.passage()),
        streamed,
        finalSite,
        List.of());
  }

  private void carry(
      String purpose,
      Origin origin,
      Segment from,
      Destination to,
      boolean streamed,
      Site finalSite,
      List<Step.Counted> counts) {
    List<Type> types =
        from.site().statements().workColumns(from.result().columns()).stream()
            .map(StoredColumn::type)
            .toList();
    Step.Transfer transfer =
        new Step.Transfer(
            to.site(),
            to.table(),
            to.columns(),
            types,
            streamed,
            from.site().equals(finalSite) || from.site().equals(to.site()),
            to.passage());
    SqlText query = from.site().statements().query(from.result());
    steps.add(
        new Step(
            purpose,
            origin,
            from.site(),
            query,
            transfer,
            Stream.concat(
                    counts.stream(),
                    wholeSource(from).filter(unused -> to.passage().isEmpty()).stream())
                .toList()));
  }

  /** If these are all the rows of a source in a database, carrying them counts them for free. */
  private Optional<Step.Counted> wholeSource(Segment segment) {
    Node node = segment.result().node();
    while (node.operator() instanceof Operator.Project
        || node.operator() instanceof Operator.Sort) {
      node = node.inputs().get(0);
    }
    String stage = node.origin().stage();
    return node.scanned()
        .filter(input -> input instanceof Input.InDatabase && countedSources.add(stage))
        .map(unused -> new Step.Counted(stage, Sink.Count.READ));
  }

  private void execute(
      String purpose, Origin origin, Site site, SqlText sql, List<Step.Counted> counts) {
    steps.add(new Step(purpose, origin, site, sql, new Step.Execute(), counts));
  }
}
