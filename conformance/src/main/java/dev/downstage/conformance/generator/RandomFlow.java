package dev.downstage.conformance.generator;

import dev.downstage.conformance.cases.Case;
import dev.downstage.conformance.cases.Grid;
import dev.downstage.conformance.cases.OnInterpreter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes a case of a random valid flow, which expects what the reference interpreter gives. */
public final class RandomFlow {
  /** The last step may add two stages. */
  private static final int MOST_STAGES = 8;

  private RandomFlow() {}

  public static Case of(long seed) {
    Dice dice = new Dice(seed);
    List<RandomTable> tables =
        Stream.of("red", "green", "blue").map(name -> RandomTable.named(name, dice)).toList();
    Draft draft = new Draft(dice, tables.stream().map(RandomTable::port).toList());
    int wanted = dice.between(1, MOST_STAGES - 1);
    while (draft.stages().size() < wanted) {
      new RandomStages(dice, draft).addAny();
    }
    Map<String, Case.Given> given = new LinkedHashMap<>();
    tables.forEach(table -> given.put(table.port().name(), table.given()));
    Map<String, Grid> links = new LinkedHashMap<>();
    draft.looseEnds().forEach(port -> links.put(port.name(), new Grid(Map.of(), List.of())));
    return new OnInterpreter(
            new Case(
                "seed " + seed,
                given,
                Map.of(),
                draft.stages(),
                links,
                Optional.empty(),
                Map.of(),
                ""))
        .answered();
  }
}
