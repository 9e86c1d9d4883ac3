package dev.downstage.core.stage.endpoint;

import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.link.Lowering;
import dev.downstage.core.stage.Stage;
import dev.downstage.core.stage.StageType;
import dev.downstage.core.yaml.Item;
import dev.downstage.core.yaml.Mapping;
import java.util.List;
import java.util.Optional;

/** Writes a table or a file. */
public record TargetStage(Text input, Endpoint endpoint, Optional<Action> action, boolean truncates)
    implements Terminal {
  public static final StageType TYPE =
      new StageType(
          "target",
          List.of(
              "input",
              "connection",
              "table",
              "file",
              "format",
              "delimiter",
              "header",
              "action",
              "write",
              "truncate"),
          true,
          TargetStage::read);

  enum Action {
    APPEND,
    CREATE,
    REPLACE,
    TRUNCATE
  }

  enum Write {
    INSERT
  }

  private static Stage read(Mapping keys) {
    // Guessing at either could change a table in a way that the user did not ask for.
    Optional<Action> action = keys.optional("action").map(item -> item.choice(Action.class));
    keys.read("write", item -> item.choice(Write.class));
    return new TargetStage(
        keys.required("input").text(),
        Endpoint.read(keys, "table", "file"),
        action,
        keys.read("truncate", Item::truth).orElse(false));
  }

  @Override
  public Terminal at(Endpoint other) {
    return new TargetStage(input, other, action, truncates);
  }

  @Override
  public List<Text> inputs() {
    return List.of(input);
  }

  @Override
  public List<String> outputs() {
    return List.of();
  }

  @Override
  public void lower(Lowering stage) {
    if (endpoint instanceof Endpoint.InFile file) {
      new FileTarget(stage, input, file).lower(action.orElse(Action.REPLACE));
    } else {
      TableTarget.of(stage, input, (Endpoint.InTable) endpoint, truncates)
          .lower(action.orElse(Action.APPEND));
    }
  }
}
