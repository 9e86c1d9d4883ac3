package dev.downstage.conformance.generator;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** A mapping of a flow file. It keeps its order, which {@code Map.of} changes from run to run. */
record Keys(Map<String, Object> map) {
  Keys() {
    this(Map.of());
  }

  static Keys ofStage(String type) {
    return new Keys().with("type", type);
  }

  static Keys ofStage(String type, Port input) {
    return ofStage(type).with("input", input.name());
  }

  Keys and(Keys others) {
    Map<String, Object> both = new LinkedHashMap<>(map);
    both.putAll(others.map);
    return new Keys(Collections.unmodifiableMap(both));
  }

  Keys with(String key, Object value) {
    Map<String, Object> more = new LinkedHashMap<>(map);
    more.put(key, value);
    return new Keys(Collections.unmodifiableMap(more));
  }
}
