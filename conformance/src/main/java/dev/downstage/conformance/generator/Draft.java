package dev.downstage.conformance.generator;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A flow while it grows: its stages, and the links that the next one can read. */
final class Draft {
  private final Dice dice;
  private final Map<String, Object> stages = new LinkedHashMap<>();
  private final List<Port> ports;
  private final Set<Port> unread = new LinkedHashSet<>();
  private int names;

  Draft(Dice dice, List<Port> sources) {
    this.dice = dice;
    this.ports = new ArrayList<>(sources);
  }

  String newName(String prefix) {
    return prefix + "_" + ++names;
  }

  Port.Field newField(Family family) {
    return new Port.Field(newName("column"), family);
  }

  /** Mostly a loose end, which makes chains; otherwise any link, which makes branches. */
  Port choose() {
    return read(dice.pick(unread.isEmpty() || dice.oneIn(3) ? ports : List.copyOf(unread)));
  }

  Port read(Port port) {
    unread.remove(port);
    return port;
  }

  void add(String stage, Keys keys) {
    stages.put(stage, keys.map());
  }

  /** Adds a stage whose rows can fail. They are rejected, dropped or, rarely, fail the run. */
  void addFallible(String stage, Keys keys, Port input) {
    if (dice.oneIn(2)) {
      offer(input.rejectedBy(stage));
      add(stage, keys);
    } else {
      add(stage, dice.oneIn(4) ? keys : keys.with("on_error", "drop"));
    }
  }

  Port offer(Port port) {
    ports.add(port);
    unread.add(port);
    return port;
  }

  Map<String, Object> stages() {
    return Collections.unmodifiableMap(stages);
  }

  /** The links that no stage reads. */
  List<Port> looseEnds() {
    return List.copyOf(unread);
  }
}
