package dev.downstage.conformance;

import dev.downstage.conformance.fixture.Database;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/** The databases and modes that tests are repeated on. */
final class Sites {
  static final String EACH = "dev.downstage.conformance.Sites#each";
  static final String KINDS = "dev.downstage.conformance.Sites#kinds";
  static final String SERVERS = "dev.downstage.conformance.Sites#servers";
  static final List<String> MODES = List.of("etl", "source", "target");

  private Sites() {}

  static List<Database.Kind> kinds() {
    return Database.Kind.available();
  }

  static Stream<Database.Kind> servers() {
    return kinds().stream().filter(kind -> kind != Database.Kind.DUCKDB);
  }

  static Stream<Arguments> each() {
    return kinds().stream().flatMap(kind -> MODES.stream().map(mode -> Arguments.of(kind, mode)));
  }
}
