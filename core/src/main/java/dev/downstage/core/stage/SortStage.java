package dev.downstage.core.stage;

import dev.downstage.core.algebra.SortKey;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.link.Link;
import dev.downstage.core.link.Lowering;
import dev.downstage.core.link.RowWork;
import java.util.List;

/** A stable sort. It only records the order: the work is done where something depends on it. */
record SortStage(Text input, List<OrderKey> by) implements Stage {
  static final StageType TYPE =
      new StageType(
          "sort",
          List.of("input", "by"),
          true,
          keys ->
              new SortStage(
                  keys.required("input").text(), keys.required("by").some(OrderKey::read)));

  @Override
  public List<Text> inputs() {
    return List.of(input);
  }

  @Override
  public void lower(Lowering stage) {
    RowWork work = stage.workOn(input);
    List<SortKey> keys = OrderKey.lower(by, work, stage.diagnostics());
    Link rows = work.finish();
    stage.emit(rows.ordered(rows.order().sortedBy(keys)));
  }
}
