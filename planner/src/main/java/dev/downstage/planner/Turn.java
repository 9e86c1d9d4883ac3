package dev.downstage.planner;

import dev.downstage.core.catalog.TableName;
import dev.downstage.core.sink.Sink;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A table or a file that one run at a time may write.
 *
 * @param site the engine, for a file
 * @param existed for a table, whether it was there when the flow was compiled
 */
public record Turn(Site site, TableName name, boolean existed) {
  static List<Turn> allOf(List<Sink> sinks, Terms terms) {
    Map<List<Object>, Turn> turns = new LinkedHashMap<>();
    for (Sink sink : sinks) {
      if (sink instanceof Sink.FileWrite file) {
        turns.put(
            List.of(file.location()),
            new Turn(Site.ENGINE, TableName.of(file.location().toString()), false));
      } else if (sink instanceof Sink.TableWrite write && needsOne(write)) {
        Site site = terms.site(write.connection());
        turns.putIfAbsent(
            List.of(site, write.table()),
            new Turn(site, write.table(), write.existing().isPresent()));
      }
    }
    return List.copyOf(turns.values());
  }

  /** Each row of the state table belongs to one target, whose turn covers it. */
  private static boolean needsOne(Sink.TableWrite write) {
    return write.purpose() != Sink.Purpose.STATE || write.existing().isEmpty();
  }
}
