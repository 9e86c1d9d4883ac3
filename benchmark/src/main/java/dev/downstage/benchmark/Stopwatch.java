package dev.downstage.benchmark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs sides in turn, so that a machine that slows down slows them all. */
record Stopwatch(Map<String, String> environment, Path scratch, int rounds) {
  private static final Pattern OWN_TIME = Pattern.compile("\"milliseconds\":([0-9]+)}$");

  /** GNU time gives the memory and the CPU, but only hundredths of a second. */
  private static final String TIMED =
      "LC_NUMERIC=C; TIMEFORMAT=%3R; { time /usr/bin/time -f '%M %U %S' -o \"$0\" \"$@\" 2>&3; }"
          + " 3>&2 2>>\"$0\"";

  Map<Side, Timing> race(List<Side> sides) {
    Map<Side, List<Timing>> runs = new LinkedHashMap<>();
    for (int round = 0; round < rounds; round++) {
      sides.forEach(
          side -> runs.computeIfAbsent(side, unused -> new ArrayList<>()).add(time(side)));
    }
    Map<Side, Timing> medians = new LinkedHashMap<>();
    runs.forEach((side, own) -> medians.put(side, Timing.median(own)));
    return medians;
  }

  private Timing time(Side side) {
    side.prepare().run();
    Path usage = scratch.resolve("usage");
    String printed =
        run(
            Stream.concat(Stream.of("bash", "-c", TIMED, usage.toString()), side.command().stream())
                .toList());
    double[] used = Stream.of(read(usage).split("\\s")).mapToDouble(Double::parseDouble).toArray();
    double seconds = side.startUpAside() ? ownSeconds(printed) : used[3];
    String result = side.result().get();
    if (!result.equals(side.expected().get())) {
      throw new IllegalStateException(
          side.name() + " gave " + result + ", and not " + side.expected().get());
    }
    System.err.printf(
        Locale.ROOT,
        "%-40s %7.2f s, %7.2f s of its own CPU, %5.0f MB%n",
        side.name(),
        seconds,
        used[1] + used[2],
        used[0] / 1024);
    return new Timing(seconds, used[0] / 1024);
  }

  private static double ownSeconds(String report) {
    return OWN_TIME
            .matcher(report)
            .results()
            .mapToLong(found -> Long.parseLong(found.group(1)))
            .findFirst()
            .orElseThrow()
        / 1e3;
  }

  /** Gives what the command printed, provided that it succeeds. */
  String run(List<String> command) {
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectOutput(scratch.resolve("out").toFile())
            .redirectError(scratch.resolve("err").toFile());
    builder.environment().putAll(environment);
    try {
      if (builder.start().onExit().join().exitValue() != 0) {
        throw new IllegalStateException(read(scratch.resolve("err")));
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return read(scratch.resolve("out"));
  }

  private static String read(Path file) {
    try {
      return Files.readString(file).strip();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
