package dev.downstage.core.stage;

import dev.downstage.core.yaml.Mapping;
import java.util.List;
import java.util.function.Function;

/**
 * A kind of stage.
 *
 * @param keys those that it takes, beside the ones that every stage does
 * @param rejects whether it has a reject link and {@code on_error}
 */
public record StageType(
    String name, List<String> keys, boolean rejects, Function<Mapping, Stage> reader) {
  public static final List<StageType> ALL =
      List.of(
          SourceStage.TYPE,
          TargetStage.TYPE,
          AggregatorStage.TYPE,
          ChangeApplyStage.TYPE,
          ChangeCaptureStage.TYPE,
          ChecksumStage.TYPE,
          ColumnGeneratorStage.TYPE,
          CopyStage.TYPE,
          FilterStage.TYPE,
          FunnelStage.TYPE,
          HeadStage.TYPE,
          JoinStage.TYPE,
          LookupStage.TYPE,
          MergeStage.TYPE,
          ModifyStage.TYPE,
          PeekStage.TYPE,
          PivotStage.TYPE,
          RankStage.TYPE,
          RemoveDuplicatesStage.TYPE,
          RowGeneratorStage.TYPE,
          SampleStage.TYPE,
          SortStage.TYPE,
          SurrogateKeyStage.TYPE,
          SwitchStage.TYPE,
          TailStage.TYPE,
          TransformerStage.TYPE);
}
