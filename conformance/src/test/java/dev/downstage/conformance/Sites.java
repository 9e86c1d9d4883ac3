package dev.downstage.conformance;

import dev.downstage.conformance.fixture.Database;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/** The databases and modes that tests are repeated on. */
final class Sites {
  static final String EACH = "dev.downstage.conformance.Sites#each";
  static final List<String> MODES = List.of("etl", "source", "target");

  private Sites() {}

  static Stream<Arguments> each() {
    return Arrays.stream(Database.Kind.values())
        .flatMap(kind -> MODES.stream().map(mode -> Arguments.of(kind, mode)));
  }
}
