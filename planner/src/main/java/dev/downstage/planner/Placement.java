package dev.downstage.planner;

import dev.downstage.core.algebra.Graph;
import dev.downstage.core.algebra.Input;
import dev.downstage.core.algebra.Lookups;
import dev.downstage.core.algebra.Node;
import dev.downstage.core.algebra.Operator;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.flow.Settings;
import dev.downstage.core.sink.Sink;
import dev.downstage.sql.writer.Pushability;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Gives each node a site. Work stays in its source for as long as it can, and enters its target as
 * early as all the rest of the way can run there. So no path is cut more than twice.
 */
final class Placement {
  /**
   * @param repeatable whether running it twice is sure to give the same rows
   * @param extracted whether its rows have left a database that they will not go back to
   */
  private record Decision(Site site, String reason, boolean repeatable, boolean extracted) {}

  private final Work work;
  private final Settings.Mode mode;
  private final Function<String, Site> sites;
  private final Set<String> fileSources = new HashSet<>();
  private final Set<Site> allTargets = new LinkedHashSet<>();

  /** The databases that a node's rows are written to. */
  private final Map<Node, Set<Site>> targets = new HashMap<>();

  /** Those of them that can run it and all that follows it. */
  private final Map<Node, List<Site>> open = new HashMap<>();

  private final Map<Node, Decision> decisions = new HashMap<>();

  Placement(Work work, Settings.Mode mode, Function<String, Site> sites) {
    this.work = work;
    this.mode = mode;
    this.sites = sites;
    for (Sink.TableWrite write : work.tableWrites()) {
      targets.put(work.root(write), new LinkedHashSet<>(List.of(sites.apply(write.connection()))));
      allTargets.add(sites.apply(write.connection()));
    }
    work.nodes().stream()
        .filter(node -> node.scanned().filter(Input.OfFile.class::isInstance).isPresent())
        .forEach(node -> fileSources.add(node.origin().stage()));
    Graph.reversed(work.nodes()).forEach(this::lookAhead);
    work.nodes().forEach(node -> decisions.put(node, decide(node)));
  }

  Site site(Node node) {
    return Lookups.get(decisions, node).site();
  }

  String reason(Node node) {
    return Lookups.get(decisions, node).reason();
  }

  boolean readsFile(String stage) {
    return fileSources.contains(stage);
  }

  private void lookAhead(Node node) {
    Set<Site> reached = targets.computeIfAbsent(node, unused -> new LinkedHashSet<>());
    onward(node).forEach(reader -> reached.addAll(Lookups.get(targets, reader)));
    boolean clear = mode.pushesToTarget() && blocker(node).isEmpty();
    open.put(
        node, reached.stream().filter(site -> clear && refusal(node, site).isEmpty()).toList());
  }

  /** The readers that pass its rows on. A draw only counts them. */
  private Stream<Node> onward(Node node) {
    return work.readers(node).stream().filter(reader -> reader.drawn().isEmpty());
  }

  /** A reader on the way to a target that cannot run there. */
  private Optional<Node> blocker(Node node) {
    return onward(node)
        .filter(
            reader ->
                !Lookups.get(targets, reader).isEmpty() && Lookups.get(open, reader).isEmpty())
        .findFirst();
  }

  private static Optional<String> refusal(Node node, Site site) {
    return Pushability.refusal(node, site.dialect());
  }

  private Decision decide(Node node) {
    if (node.drawn().isPresent()) {
      return new Decision(
          sites.apply(node.drawn().get().connection()), "its sequence is there", true, false);
    }
    if (node.scanned().orElse(null) instanceof Input.InDatabase input) {
      return new Decision(
          sites.apply(input.connection()), "read where it is", input.repeatable(), false);
    }
    if (node.inputs().isEmpty() && node.scanned().isEmpty()) {
      Optional<Site> maker = maker(node);
      return new Decision(
          maker.orElse(Site.ENGINE),
          maker.isPresent()
              ? "its rows are made there"
              : mode == Settings.Mode.ETL ? "the mode is etl" : "it leads to no database target",
          true,
          false);
    }
    if (readsFile(node.origin().stage())) {
      return new Decision(Site.ENGINE, "reads a file", true, false);
    }
    List<Decision> inputs =
        node.inputs().stream().map(input -> Lookups.get(decisions, input)).toList();
    List<Site> held = inputs.stream().map(Decision::site).distinct().toList();
    Optional<Site> stranded =
        node.inputs().stream().filter(this::mustLeave).map(this::site).findFirst();
    Optional<Site> chosen =
        stranded.isPresent()
            ? Optional.empty()
            : stay(node, held).or(() -> enter(node, inputs, held));
    if (chosen.isPresent()) {
      Site site = chosen.get();
      boolean repeatable =
          node.isRepeatable()
              && node.inputs().stream()
                  .allMatch(input -> !site(input).equals(site) || isRepeatable(input));
      return new Decision(
          site,
          held.equals(List.of(site)) ? "its rows are there" : "its rows are loaded there first",
          repeatable,
          false);
    }
    String reason =
        stranded
            .filter(unused -> mode != Settings.Mode.ETL)
            .map(
                site ->
                    "its input is read twice and may not give the same rows again, and "
                        + site
                        + " allows no work table to keep them in")
            .orElseGet(() -> whyNot(node, held));
    return new Decision(
        Site.ENGINE,
        reason,
        true,
        inputs.stream().anyMatch(input -> input.extracted() || allTargets.contains(input.site())));
  }

  /**
   * Rows that are made from nothing are made where they are going. If only sources take work, they
   * are made in one, or a stage that meets its rows with them could not be pushed.
   */
  private Optional<Site> maker(Node node) {
    Stream<Site> sources =
        work.nodes().stream()
            .filter(unused -> !mode.pushesToTarget())
            .flatMap(each -> each.scanned().stream())
            .filter(Input.InDatabase.class::isInstance)
            .map(input -> sites.apply(((Input.InDatabase) input).connection()));
    return Stream.concat(
            sources, Stream.concat(Lookups.get(targets, node).stream(), allTargets.stream()))
        .findFirst()
        .filter(unused -> mode != Settings.Mode.ETL);
  }

  /** Rows that are read twice are stored first, if they might differ. */
  private boolean isRepeatable(Node node) {
    return Lookups.get(decisions, node).repeatable() || work.readers(node).size() > 1;
  }

  private boolean mustLeave(Node node) {
    Decision decision = Lookups.get(decisions, node);
    return !decision.repeatable() && work.readers(node).size() > 1 && !decision.site().canStore();
  }

  private Optional<Site> stay(Node node, List<Site> held) {
    return home(node, held).filter(site -> refusal(node, site).isEmpty());
  }

  /** The one database that holds all the node's input, if the mode lets work be done there. */
  private Optional<Site> home(Node node, List<Site> held) {
    Set<Site> reached = Lookups.get(targets, node);
    Set<Site> wanted = reached.isEmpty() ? allTargets : reached;
    return Optional.of(held.get(0))
        .filter(site -> held.size() == 1 && !site.isEngine())
        .filter(site -> mode.pushesToSource() || (mode.pushesToTarget() && wanted.contains(site)));
  }

  private Optional<Site> enter(Node node, List<Decision> inputs, List<Site> held) {
    List<Site> candidates = Lookups.get(open, node);
    if (Lookups.get(targets, node).isEmpty()
        && mode.pushesToTarget()
        && inputs.stream().noneMatch(Decision::extracted)) {
      // A check, or the way to a file, goes to the target that already holds some of its rows.
      candidates =
          held.stream()
              .filter(site -> allTargets.contains(site) && refusal(node, site).isEmpty())
              .toList();
    }
    List<Site> able =
        candidates.stream().filter(site -> site.canStore() || isOwnTarget(node)).toList();
    return able.stream().filter(held::contains).findFirst().or(() -> able.stream().findFirst());
  }

  /** Rows that need nothing more go straight into the table, with no work table between. */
  private boolean isOwnTarget(Node node) {
    return work.readers(node).isEmpty()
        && node.operator() instanceof Operator.Project project
        && project.isTrivial();
  }

  private String whyNot(Node node, List<Site> held) {
    if (mode == Settings.Mode.ETL) {
      return "the mode is etl";
    }
    Set<Site> reached = mode.pushesToTarget() ? Lookups.get(targets, node) : Set.of();
    return Stream.concat(home(node, held).stream(), reached.stream())
        .flatMap(site -> refusal(node, site).stream())
        .findFirst()
        .or(
            () ->
                reached.isEmpty()
                    ? Optional.empty()
                    : Optional.of(whyNotInTarget(node, reached.iterator().next())))
        .orElseGet(() -> whyNotInSource(node, held));
  }

  private String whyNotInTarget(Node node, Site target) {
    Node last = node;
    while (refusal(last, target).isEmpty() && blocker(last).isPresent()) {
      last = blocker(last).orElseThrow();
    }
    if (last == node) {
      return target + " allows no work table to load its rows into";
    }
    return last.origin().stage().equals(node.origin().stage())
        ? refusal(last, target).orElse("")
        : "it feeds " + Names.cite(last.origin().stage()) + ", which " + target + " cannot run";
  }

  private String whyNotInSource(Node node, List<Site> held) {
    if (!mode.pushesToSource()
        && held.stream().noneMatch(allTargets::contains)
        && node.inputs().stream().noneMatch(input -> Lookups.get(decisions, input).extracted())) {
      return "it leads to no database target";
    }
    return node.inputs().stream()
        .filter(input -> site(input).isEngine())
        .findFirst()
        .map(
            input -> {
              String stage = input.origin().stage();
              return stage.equals(node.origin().stage())
                  ? reason(input)
                  : "its input "
                      + Names.cite(stage)
                      + (readsFile(stage) ? " is a file" : " runs in the engine");
            })
        .orElse("its inputs are in different databases");
  }
}
