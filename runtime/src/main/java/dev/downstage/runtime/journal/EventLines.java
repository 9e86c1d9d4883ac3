package dev.downstage.runtime.journal;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.runtime.project.Json;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Events as lines of JSON. */
final class EventLines {
  private static final Map<String, Class<?>> KINDS =
      Stream.of(Event.class.getPermittedSubclasses())
          .collect(Collectors.toMap(EventLines::name, kind -> kind));

  private EventLines() {}

  private static String name(Class<?> kind) {
    return Names.fold(kind.getSimpleName());
  }

  static String write(Event event) {
    return Json.write(Map.of(name(event.getClass()), event));
  }

  /**
   * A line that a kill cut short told of nothing that had happened yet, or that cannot be found out
   * again.
   */
  static Optional<Event> read(String line) {
    try {
      for (Map.Entry<String, Object> entry : JSON.std.mapFrom(line).entrySet()) {
        if (KINDS.containsKey(entry.getKey())) {
          return Optional.of(
              (Event) JSON.std.beanFrom(KINDS.get(entry.getKey()), Json.write(entry.getValue())));
        }
      }
      return Optional.empty();
    } catch (IOException cutShort) {
      return Optional.empty();
    }
  }
}
