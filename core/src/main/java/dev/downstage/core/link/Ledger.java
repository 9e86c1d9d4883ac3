package dev.downstage.core.link;

import java.util.ArrayList;
import java.util.List;

/** What has become of the rows of a flow's queues, noted as its stages are lowered. */
public final class Ledger {
  public enum Fate {
    /** Written, or made part of other rows, in a way that would do no harm a second time. */
    TAKEN,
    /** As {@link #TAKEN}, where a second time would count it twice. */
    COUNTED,
    /** Its link has the reason, in its last two fields. */
    REJECTED
  }

  /**
   * @param step is equal for two entries only if the second excepts its rows from the first
   */
  public record Entry(Link rows, Trace trace, Fate fate, int step) {}

  private final List<Entry> entries = new ArrayList<>();
  private int steps;

  /** Begins a step, and gives its number. */
  public int step() {
    return ++steps;
  }

  public void note(Link rows, Fate fate, int step) {
    rows.traces().forEach(trace -> entries.add(new Entry(rows, trace, fate, step)));
  }

  public List<Entry> of(String source) {
    return entries.stream().filter(entry -> entry.trace().source().equals(source)).toList();
  }
}
