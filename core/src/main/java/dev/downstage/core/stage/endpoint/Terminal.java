package dev.downstage.core.stage.endpoint;

import dev.downstage.core.stage.Stage;

/** A source or a target, which {@code --bind} can point elsewhere. */
public interface Terminal extends Stage {
  Endpoint endpoint();

  Terminal at(Endpoint other);
}
