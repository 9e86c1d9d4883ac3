package dev.downstage.benchmark;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** What a side took, once or as the median of several runs. */
record Timing(double seconds, double megabytes) {
  static Timing median(List<Timing> runs) {
    return new Timing(median(runs, Timing::seconds), median(runs, Timing::megabytes));
  }

  private static double median(List<Timing> runs, ToDoubleFunction<Timing> figure) {
    double[] sorted = runs.stream().mapToDouble(figure).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
