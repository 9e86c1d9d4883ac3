package dev.downstage.benchmark;

import dev.downstage.conformance.fixture.Database;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An expected result, which is worked out when it is first wanted. */
final class Once implements Supplier<String> {
  private final Supplier<String> source;
  private @Nullable String value;

  Once(Supplier<String> source) {
    this.source = source;
  }

  static Once digest(Database database, String rows) {
    return new Once(() -> Data.digest(database, rows));
  }

  @Override
  public String get() {
    if (value == null) {
      value = source.get();
    }
    return value;
  }
}
