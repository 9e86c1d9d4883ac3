package dev.downstage.core.algebra;

import dev.downstage.core.diagnostic.Span;

/** The stage that a node belongs to, and a name for it that includes the link. */
public record Origin(String stage, String label, Span span) {
  public Origin part(String name) {
    return new Origin(stage, stage + "." + name, span);
  }
}
