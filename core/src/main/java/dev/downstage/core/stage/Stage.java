package dev.downstage.core.stage;

import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.link.Lowering;
import java.util.List;
import java.util.Optional;

/** One stage of a flow, as read from its file. */
public interface Stage {
  /** The links that it reads. */
  List<Text> inputs();

  /** Those of them whose rows it takes, and does not merely look things up in. */
  default List<Text> consumed() {
    return inputs();
  }

  /** The names of its outputs, beside {@code rejects}. */
  default List<String> outputs() {
    return List.of(Lowering.MAIN);
  }

  /** Whether it runs even if no target gets its rows. */
  default boolean isWantedForItself() {
    return false;
  }

  /** Whether the rows that it leaves out are stood for by those that it passes on. */
  default boolean mergesRows() {
    return false;
  }

  /** The language in which its expressions compare text, if not by code point. */
  default Optional<String> locale() {
    return Optional.empty();
  }

  void lower(Lowering stage);
}
