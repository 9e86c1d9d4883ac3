package dev.downstage.core.stage.group;

import dev.downstage.core.stage.StageType;
import java.util.List;

/** The two kinds of pivot, which share only their name. */
public final class PivotStage {
  public static final StageType TYPE =
      new StageType(
          "pivot",
          List.of("input", "kind", "columns", "index", "group_by", "size", "statistics"),
          false,
          keys ->
              switch (keys.optional("kind")
                  .map(item -> item.choice(Kind.class))
                  .orElse(Kind.HORIZONTAL)) {
                case HORIZONTAL -> HorizontalPivotStage.read(keys);
                case VERTICAL -> VerticalPivotStage.read(keys);
              });

  enum Kind {
    HORIZONTAL,
    VERTICAL
  }

  private PivotStage() {}
}
