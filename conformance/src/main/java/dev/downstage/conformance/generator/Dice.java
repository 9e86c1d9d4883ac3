package dev.downstage.conformance.generator;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** The only source of chance, so that a seed decides everything. */
final class Dice {
  private final SplittableRandom random;

  Dice(long seed) {
    this.random = new SplittableRandom(seed);
  }

  int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  boolean oneIn(int odds) {
    return random.nextInt(odds) == 0;
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  String pick(String... choices) {
    return pick(List.of(choices));
  }

  /** Any family whose values are definite, numbers and text more often than the rest. */
  Family family() {
    return pick(
        oneIn(2)
            ? Family.DEFINITE
            : List.of(Family.INTEGER, Family.DECIMAL, Family.TEXT, Family.TEXT));
  }

  /** Keys to sort the link by. */
  List<String> order(Port input) {
    return some(input.definite(), 2).stream()
        .map(key -> key.name() + pick("", " desc", " nulls last", " desc nulls first"))
        .toList();
  }

  /** At least one of the choices, none twice, in any order. */
  <T> List<T> some(List<T> choices, int most) {
    List<T> rest = new ArrayList<>(choices);
    List<T> chosen = new ArrayList<>();
    for (int left = between(1, Math.min(most, rest.size())); left > 0; left--) {
      chosen.add(rest.remove(random.nextInt(rest.size())));
    }
    return chosen;
  }
}
