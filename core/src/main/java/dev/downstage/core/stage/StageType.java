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
    String name, List<String> keys, boolean rejects, Function<Mapping, Stage> reader) {}
