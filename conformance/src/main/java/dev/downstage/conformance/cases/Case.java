package dev.downstage.conformance.cases;

import dev.downstage.conformance.fixture.Database;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.flow.Settings;
import dev.downstage.runtime.project.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Input rows, a flow, and what must come of it everywhere.
 *
 * @param stages those between the sources and the targets, as a flow file has them
 * @param expected by link, the rows on it
 * @param fails for a run that must fail, part of the interpreter's and every site's message
 * @param inEngine by a database, a mode or both, the stages that are declared not to be pushed
 * @param because part of the reason that the compile log must give for one of those
 */
public record Case(
    String name,
    Map<String, Given> given,
    Map<String, Object> parameters,
    Map<String, Object> stages,
    Map<String, Grid> expected,
    Optional<String> fails,
    Map<String, List<String>> inEngine,
    String because) {
  /** In {@code fails}, stands for an overflow in any site's words. */
  public static final String OVERFLOW = "overflow";

  /**
   * A table, and the source stage of its name.
   *
   * @param setup by database, statements to run first
   * @param storedAs by database and column, a type to create it with in place of the usual one
   * @param source keys that the source stage has in place of, or beside, its table's name
   */
  public record Given(
      Grid grid,
      List<String> key,
      Map<String, List<String>> setup,
      Map<String, Map<String, String>> storedAs,
      Map<String, Object> source) {}

  /** The table that a link's rows are written to. */
  static String tableOf(String link) {
    return "out_" + link.replace('.', '_');
  }

  /** The whole flow, as JSON, which is YAML too. */
  public String flow(String from, String to) {
    Map<String, Object> all = new LinkedHashMap<>();
    given.forEach(
        (table, each) -> {
          Map<String, Object> source =
              new LinkedHashMap<>(Map.of("type", "source", "connection", from));
          source.putAll(each.source().containsKey("sql") ? Map.of() : Map.of("table", table));
          source.putAll(each.source());
          all.put(table, source);
        });
    all.putAll(stages);
    expected
        .keySet()
        .forEach(
            link ->
                all.put(
                    tableOf(link),
                    Map.of(
                        "type",
                        "target",
                        "input",
                        link,
                        "connection",
                        to,
                        "table",
                        tableOf(link))));
    return Json.write(Map.of("parameters", parameters, "stages", all));
  }

  public boolean expectsRows() {
    return expected.values().stream().anyMatch(link -> !link.rows().isEmpty());
  }

  Set<String> unpushed(Database.Kind kind, Settings.Mode mode) {
    Set<String> here = Set.of(Names.of(kind), Names.of(mode), "everywhere");
    return inEngine.entrySet().stream()
        .filter(each -> here.containsAll(List.of(each.getKey().split(" ", -1))))
        .flatMap(each -> each.getValue().stream())
        .collect(Collectors.toSet());
  }
}
