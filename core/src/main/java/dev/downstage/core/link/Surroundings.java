package dev.downstage.core.link;

import dev.downstage.core.catalog.Catalog;
import dev.downstage.core.compute.RunFacts;
import dev.downstage.core.parameter.Parameters;
import java.nio.file.Path;
import java.time.LocalDateTime;

/**
 * What all the stages of one flow are checked against.
 *
 * @param folder what the flow's paths are relative to
 */
public record Surroundings(Catalog catalog, Parameters parameters, Path folder, RunFacts facts) {
  public Surroundings(Catalog catalog, Parameters parameters, Path folder, LocalDateTime now) {
    this(catalog, parameters, folder, RunFacts.at(now));
  }
}
