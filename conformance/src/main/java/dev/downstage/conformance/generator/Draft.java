package dev.downstage.conformance.generator;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A flow while it grows: its stages, and the links that the next one can read. */
final class Draft {
  private final Dice dice;
  private final Temper temper;
  private final Set<Port> read = new HashSet<>();
  private final Map<String, Object> stages = new LinkedHashMap<>();
  private final List<Port> ports;
  private final Set<Port> unread = new LinkedHashSet<>();
  private int names;

  Draft(Dice dice, Temper temper, List<Port> sources) {
    this.temper = temper;
    this.dice = dice;
    this.ports = new ArrayList<>(sources);
  }

  String newName(String prefix) {
    return prefix + "_" + ++names;
  }

  Port.Field newField(Family family) {
    return new Port.Field(newName("column"), family);
  }

  /** Mostly a loose end, and often the latest, which makes chains; otherwise any link. */
  Port choose() {
    List<Port> ends = looseEnds();
    if (ends.isEmpty() || dice.oneIn(4)) {
      return read(dice.pick(ports));
    }
    return read(dice.oneIn(3) ? dice.pick(ends) : ends.get(ends.size() - 1));
  }

  /** Any link of at most so many rows. A source is always small enough. */
  Port chooseWithin(int mostRows) {
    return read(dice.pick(ports.stream().filter(port -> port.mostRows() <= mostRows).toList()));
  }

  Port read(Port port) {
    unread.remove(port);
    read.add(port);
    return port;
  }

  boolean isRead(Port port) {
    return read.contains(port);
  }

  void add(String stage, Keys keys) {
    stages.put(stage, keys.map());
  }

  /** Adds a stage whose rows can fail. They are rejected, dropped or, rarely, fail the run. */
  void addFallible(String stage, Keys keys, Port input) {
    if (temper.strict() && dice.oneIn(2)) {
      add(stage, keys);
    } else if (dice.oneIn(2)) {
      offer(input.rejectedBy(stage));
      add(stage, keys);
    } else {
      add(stage, keys.with("on_error", "drop"));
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
