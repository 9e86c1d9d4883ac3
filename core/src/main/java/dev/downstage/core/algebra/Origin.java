package dev.downstage.core.algebra;

import dev.downstage.core.diagnostic.Span;
import java.util.Optional;

/**
 * The stage that a node belongs to, and a name for it that includes the link.
 *
 * @param home the connection at which the node runs whatever the mode, as do the nodes of its stage
 *     that go on from it
 */
public record Origin(String stage, String label, Span span, Optional<String> home) {
  public Origin(String stage, String label, Span span) {
    this(stage, label, span, Optional.empty());
  }

  public Origin part(String name) {
    return new Origin(stage, stage + "." + name, span, home);
  }

  public Origin at(String connection) {
    return new Origin(stage, label, span, Optional.of(connection));
  }
}
