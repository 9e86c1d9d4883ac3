package dev.downstage.planner;

import dev.downstage.core.algebra.Input;
import dev.downstage.core.algebra.Node;
import dev.downstage.core.flow.Settings;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Picks the connection that reads each table, so that one database's tables are read by one. */
final class TableReaders {
  private final Terms terms;
  private final Outlook outlook;
  private final List<Input.OfTable> tables;
  private final List<Site> sources;
  private final Map<Site, Long> reach = new HashMap<>();

  TableReaders(Work work, Terms terms, Outlook outlook) {
    this.terms = terms;
    this.outlook = outlook;
    List<Input> inputs =
        work.nodes().stream().flatMap(node -> node.scanned().stream()).distinct().toList();
    tables =
        inputs.stream()
            .filter(Input.OfTable.class::isInstance)
            .map(Input.OfTable.class::cast)
            .toList();
    sources =
        inputs.stream()
            .filter(Input.InDatabase.class::isInstance)
            .map(input -> terms.site(((Input.InDatabase) input).connection()))
            .distinct()
            .toList();
  }

  /** The databases that the flow reads, in its order. */
  List<Site> sources() {
    return sources;
  }

  /**
   * A target's connection if that may read it, and otherwise the source's that may read the most.
   */
  Site of(Node scan, Input.InDatabase input) {
    Site own = terms.site(input.connection());
    boolean isTargets = scan.origin().home().isPresent() && outlook.allTargets().contains(own);
    if (terms.mode() == Settings.Mode.ETL || isTargets || !(input instanceof Input.OfTable table)) {
      return own;
    }
    List<Site> neighbours =
        sources.stream().filter(site -> site.database().equals(own.database())).toList();
    return Stream.of(
            outlook.targets(scan).stream(),
            outlook.allTargets().stream(),
            neighbours.size() < 2
                ? neighbours.stream()
                : neighbours.stream().sorted(Comparator.comparing(this::reach).reversed()))
        .flatMap(sites -> sites)
        .filter(site -> reads(site, table))
        .findFirst()
        .orElse(own);
  }

  private long reach(Site site) {
    return reach.computeIfAbsent(
        site, unused -> tables.stream().filter(table -> reads(site, table)).count());
  }

  /** What a trigger does is seen only on its own connection. */
  private boolean reads(Site site, Input.OfTable table) {
    Site own = terms.site(table.connection());
    return site.equals(own)
        || (site.database().equals(own.database())
            && !terms.triggered().contains(own)
            && !terms.triggered().contains(site)
            && terms.databases().reads(site, table));
  }
}
