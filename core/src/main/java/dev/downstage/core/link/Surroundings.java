package dev.downstage.core.link;

import dev.downstage.core.catalog.Catalog;
import dev.downstage.core.parameter.Parameters;
import java.nio.file.Path;
import java.time.LocalDateTime;

/**
 * What all the stages of one flow are checked against.
 *
 * @param folder what the flow's paths are relative to
 * @param now the one moment at which the run happens, in UTC
 */
public record Surroundings(
    Catalog catalog, Parameters parameters, Path folder, LocalDateTime now) {}
