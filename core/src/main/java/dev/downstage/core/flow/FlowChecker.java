package dev.downstage.core.flow;

import dev.downstage.core.algebra.Lookups;
import dev.downstage.core.algebra.Node;
import dev.downstage.core.algebra.Operator;
import dev.downstage.core.algebra.Origin;
import dev.downstage.core.catalog.TableName;
import dev.downstage.core.diagnostic.Diagnostics;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.link.Field;
import dev.downstage.core.link.Link;
import dev.downstage.core.link.Lowering;
import dev.downstage.core.link.Rejects;
import dev.downstage.core.link.Surroundings;
import dev.downstage.core.link.TotalOrder;
import dev.downstage.core.sink.Result;
import dev.downstage.core.sink.Sink;
import dev.downstage.core.sink.Trigger;
import dev.downstage.core.stage.Stage;
import dev.downstage.core.stage.endpoint.Terminal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Lowers a flow's stages in order, collecting every problem. */
public final class FlowChecker implements Lowering.Flow {
  private final FlowFile file;
  private final Surroundings surroundings;
  private final Diagnostics diagnostics;
  private final Wiring wiring;
  private final Map<Wiring.Port, Link> links = new HashMap<>();
  private final List<Sink> sinks = new ArrayList<>();
  private final List<Sink.Write> writes = new ArrayList<>();
  private final List<Runnable> afterwards = new ArrayList<>();
  private final List<Trigger> triggers = new ArrayList<>();
  private boolean preview;

  public FlowChecker(FlowFile file, Surroundings surroundings, Diagnostics diagnostics) {
    this.file = file;
    this.surroundings = surroundings;
    this.diagnostics = diagnostics;
    this.wiring = new Wiring(file.stages(), diagnostics);
  }

  /** The whole flow. Throws {@link InvalidInputException} if anything at all has been reported. */
  public CheckedFlow check() {
    List<String> targets =
        wiring.order().stream()
            .filter(
                name ->
                    role(name) == CheckedFlow.Role.TARGET
                        || wiring.entry(name).stage().filter(Stage::isWantedForItself).isPresent())
            .toList();
    Set<String> used = wiring.feeding(targets);
    Set<Wiring.Port> read = portsReadBy(used);
    // An unused stage is checked too, but rows sent only to it would be lost.
    Set<Wiring.Port> readByAny = portsReadBy(wiring.order());
    wiring
        .order()
        .forEach(name -> lower(name, used.contains(name) ? read : readByAny, used.contains(name)));
    diagnostics.throwIfAny();
    if (targets.isEmpty()) {
      diagnostics.report(file.span(), "the flow has no target", "add a stage of type target");
    }
    countRejects(read);
    checkCascades();
    afterwards.forEach(diagnostics::check);
    diagnostics.throwIfAny();
    return checked(used);
  }

  /** The first rows of one link, or of what a target reads. No target is looked at. */
  public CheckedFlow preview(Text link, long rows) {
    preview = true;
    Optional<String> target =
        Names.matches(link.value(), wiring.order(), name -> name).stream()
            .filter(name -> role(name) == CheckedFlow.Role.TARGET)
            .findFirst();
    Wiring.Port port =
        diagnostics.require(
            () -> wiring.resolve(target.map(name -> wiring.links(name).get(0)).orElse(link)));
    Set<String> used = wiring.feeding(List.of(port.stage()));
    Set<Wiring.Port> read = portsReadBy(wiring.order());
    read.add(port);
    wiring.order().stream().filter(used::contains).forEach(name -> lower(name, read, true));
    diagnostics.throwIfAny();
    sinks.removeIf(sink -> !(sink instanceof Sink.Assertion));
    Link shown = Lookups.get(links, port);
    Origin origin = shown.node().origin();
    Node ordered =
        shown.order().keys().isEmpty()
            ? shown.node()
            : TotalOrder.of(shown, List.of(), origin).sorted(origin);
    Result result =
        new Result(
            ordered.then(origin, new Operator.Limit(rows)),
            shown.fields().stream().map(Field::column).toList());
    sinks.add(new Sink.Preview(result, shown.fields().stream().map(Field::name).toList()));
    return checked(used);
  }

  private Set<Wiring.Port> portsReadBy(Collection<String> stages) {
    return stages.stream()
        .flatMap(name -> wiring.portsRead(name).stream())
        .collect(Collectors.toCollection(HashSet::new));
  }

  private void lower(String name, Set<Wiring.Port> read, boolean used) {
    FlowFile.Entry entry = wiring.entry(name);
    Rejects.Policy policy =
        read.contains(new Wiring.Port(name, Lowering.REJECTS))
            ? Rejects.Policy.LINK
            : entry.dropsErrors() ? Rejects.Policy.DROP : Rejects.Policy.FAIL;
    Lowering lowering =
        new Lowering(
            origin(name),
            this,
            policy,
            entry.stage().flatMap(Stage::locale),
            diagnostics.inStage(name));
    lowering
        .diagnostics()
        .check(
            () -> {
              entry.stage().orElseThrow(Problem::alreadyReported).lower(lowering);
              lowering
                  .outputs()
                  .forEach((output, link) -> links.put(new Wiring.Port(name, output), link));
              sinks.addAll(used ? lowering.sinks() : List.of());
              lowering.sinks().stream()
                  .filter(sink -> used && sink instanceof Sink.Write)
                  .forEach(sink -> writes.add((Sink.Write) sink));
              triggers.addAll(used && !preview ? lowering.triggers() : List.of());
            });
  }

  private Origin origin(String stage) {
    return new Origin(stage, stage, wiring.entry(stage).name().span());
  }

  /** Rejects that go straight to a target are counted as they are written, and the rest here. */
  private void countRejects(Set<Wiring.Port> read) {
    Set<String> written =
        writes().stream()
            .filter(write -> !mayLoseRows(write))
            .flatMap(write -> write.rejectsOf().stream())
            .collect(Collectors.toSet());
    for (String name : wiring.order()) {
      Wiring.Port port = new Wiring.Port(name, Lowering.REJECTS);
      if (read.contains(port) && !written.contains(name)) {
        sinks.add(
            Rejects.tally(
                Lookups.get(links, port).node(), origin(name), name, Sink.Count.REJECTED));
      }
    }
  }

  private boolean mayLoseRows(Sink.Write write) {
    String target = write.origin().stage();
    return wiring.entry(target).dropsErrors()
        || links.containsKey(new Wiring.Port(target, Lowering.REJECTS));
  }

  /**
   * A run changes no table that the flow does not name, and empties none that it does not say to.
   */
  private void checkCascades() {
    List<Sink.TableWrite> emptied =
        writes().stream()
            .filter(Sink.TableWrite.class::isInstance)
            .map(Sink.TableWrite.class::cast)
            .filter(write -> write.preparation().removesRows())
            .toList();
    for (Sink.TableWrite write : emptied) {
      write.existing().stream()
          .flatMap(table -> table.references().stream())
          .filter(
              key ->
                  key.cascades()
                      && emptied.stream()
                          .noneMatch(
                              other ->
                                  other.connection().equals(write.connection())
                                      && other.table().equals(key.from())))
          .forEach(
              key ->
                  diagnostics
                      .inStage(write.origin().stage())
                      .report(
                          write.origin().span(),
                          "emptying "
                              + write.table()
                              + " would change "
                              + key.from()
                              + " through its foreign key",
                          "replace that table in this flow too, or use action: append"));
    }
  }

  private CheckedFlow.Role role(String name) {
    return wiring
        .entry(name)
        .stage()
        .filter(Terminal.class::isInstance)
        .map(stage -> stage.inputs().isEmpty() ? CheckedFlow.Role.SOURCE : CheckedFlow.Role.TARGET)
        .orElse(CheckedFlow.Role.TRANSFORM);
  }

  private CheckedFlow checked(Set<String> used) {
    return new CheckedFlow(
        wiring.order().stream()
            .map(
                name ->
                    new CheckedFlow.StageSummary(
                        name, role(name), used.contains(name), origin(name).span()))
            .toList(),
        List.copyOf(sinks),
        List.copyOf(triggers),
        linksReadBy(used));
  }

  private Map<Node, String> linksReadBy(Set<String> used) {
    Map<Node, String> names = new LinkedHashMap<>();
    wiring.order().stream()
        .filter(used::contains)
        .flatMap(name -> wiring.portsRead(name).stream())
        .forEach(
            port ->
                names.put(
                    Lookups.get(links, port).node(),
                    port.stage()
                        + (port.output().equals(Lowering.MAIN) ? "" : "." + port.output())));
    return Collections.unmodifiableMap(names);
  }

  @Override
  public Surroundings surroundings() {
    return surroundings;
  }

  @Override
  public Link link(Text name) {
    return wiring.port(name).map(links::get).orElseThrow(Problem::alreadyReported);
  }

  @Override
  public Optional<String> rejectsOf(Text link) {
    return wiring
        .port(link)
        .filter(port -> port.output().equals(Lowering.REJECTS))
        .map(Wiring.Port::stage);
  }

  @Override
  public List<Sink.Write> writes() {
    return Collections.unmodifiableList(writes);
  }

  @Override
  public void expectCreated(String connection, TableName table, Problem otherwise) {
    afterwards.add(
        () -> {
          if (writes().stream()
              .noneMatch(
                  write ->
                      write instanceof Sink.TableWrite made
                          && made.preparation() == Sink.Preparation.CREATE
                          && made.table().table().equalsIgnoreCase(table.table())
                          && surroundings
                              .catalog()
                              .identity(made.connection())
                              .database()
                              .equals(surroundings.catalog().identity(connection).database()))) {
            throw otherwise;
          }
        });
  }

  @Override
  public boolean isPreview() {
    return preview;
  }
}
