package dev.downstage.core.regex;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Follows every way through a pattern at once, in order of preference. One search takes time in
 * proportion to the text's length times the pattern's size, and no recursion.
 */
final class Automaton {
  /** Bounds the proof that the preferred match is the longest. */
  private static final int MOST_STEPS = 20_000;

  private static final int ACCEPT = 0;

  private final List<State> states = new ArrayList<>(List.of(new Accept()));
  private final int entry;

  private sealed interface State {}

  private record Accept() implements State {}

  private record Read(Term.Letters letters, int next) implements State {}

  private record Check(Term.Anchor anchor, int next) implements State {}

  private record Fork(int preferred, int other) implements State {}

  /** One way through the pattern: its state, and the offset at which it began. */
  private record Way(int state, int start) {}

  /** In UTF-16 offsets. */
  record Match(int start, int end) {}

  Automaton(Term term) {
    entry = compile(term, ACCEPT);
  }

  private int add(State state) {
    states.add(state);
    return states.size() - 1;
  }

  private int compile(Term term, int next) {
    if (term instanceof Term.Letters letters) {
      return add(new Read(letters, next));
    }
    if (term instanceof Term.Anchor anchor) {
      return add(new Check(anchor, next));
    }
    if (term instanceof Term.Repeat repeat) {
      return repeat(repeat, next);
    }
    List<Term> children = term.children();
    int first = next;
    for (int index = children.size() - 1; index >= 0; index--) {
      Term child = children.get(index);
      first =
          term instanceof Term.Choice && index < children.size() - 1
              ? add(new Fork(compile(child, next), first))
              : compile(child, first);
    }
    return first;
  }

  private int repeat(Term.Repeat repeat, int next) {
    IntFunction<State> optional =
        more -> repeat.lazy() ? new Fork(next, more) : new Fork(more, next);
    int first = next;
    if (repeat.most().isEmpty()) {
      // The loop's body must know where the loop is, so its place is taken first.
      first = add(new Accept());
      states.set(first, optional.apply(compile(repeat.body(), first)));
    }
    for (int count = repeat.least(); count < repeat.most().orElse(0); count++) {
      first = add(optional.apply(compile(repeat.body(), first)));
    }
    for (int count = 0; count < repeat.least(); count++) {
      first = compile(repeat.body(), first);
    }
    return first;
  }

  /** The leftmost match from an offset on, or if {@code whole}, a match of all that text. */
  Optional<Match> find(String text, int from, boolean whole) {
    Optional<Match> found = Optional.empty();
    List<Way> ways = new ArrayList<>();
    int at = from;
    while (true) {
      if (found.isEmpty() && (!whole || at == from)) {
        ways.add(new Way(entry, at));
      }
      int here = at;
      boolean atEnd = at == text.length();
      ways = settle(ways, anchor -> holds(anchor, text, here));
      int accepting = accepting(ways);
      if (accepting >= 0 && (!whole || atEnd)) {
        found = Optional.of(new Match(ways.get(accepting).start(), at));
        ways = ways.subList(0, accepting);
      }
      if (atEnd || (ways.isEmpty() && (whole || found.isPresent()))) {
        return found;
      }
      int letter = text.codePointAt(at);
      ways = read(ways, letter);
      at += Character.charCount(letter);
    }
  }

  /**
   * Whether it is proved that on every text the preferred match is also the longest. That is so if
   * no way that could read on ever ranks below one that accepts.
   */
  boolean prefersLongest() {
    // Between two of these, all characters are read alike.
    int[] letters =
        states.stream()
            .flatMap(
                state ->
                    state instanceof Read read ? read.letters().ranges().stream() : Stream.of())
            .flatMapToInt(range -> IntStream.of(range.first(), range.last() + 1))
            .distinct()
            .toArray();
    List<Way> begun = List.of(new Way(entry, 0));
    Deque<List<Way>> pending = new ArrayDeque<>();
    pending.add(settle(begun, Term.Anchor.START::equals));
    pending.add(settle(begun, anchor -> false));
    Set<List<Way>> seen = new HashSet<>(pending);
    while (!pending.isEmpty()) {
      List<Way> ways = pending.pop();
      int accepting = accepting(ways);
      if ((accepting >= 0 && accepting < ways.size() - 1)
          || (long) seen.size() * letters.length > MOST_STEPS) {
        return false;
      }
      for (int letter : letters) {
        List<Way> next = settle(read(ways, letter), anchor -> false);
        if (seen.add(next)) {
          pending.add(next);
        }
      }
    }
    return true;
  }

  private static int accepting(List<Way> ways) {
    for (int index = 0; index < ways.size(); index++) {
      if (ways.get(index).state() == ACCEPT) {
        return index;
      }
    }
    return -1;
  }

  private List<Way> read(List<Way> ways, int letter) {
    List<Way> next = new ArrayList<>();
    for (Way way : ways) {
      if (states.get(way.state()) instanceof Read read && read.letters().contains(letter)) {
        next.add(new Way(read.next(), way.start()));
      }
    }
    return next;
  }

  /** Moves each way on until it must read or accepts. The first to reach a state keeps it. */
  private List<Way> settle(List<Way> ways, Predicate<Term.Anchor> holds) {
    List<Way> settled = new ArrayList<>();
    BitSet reached = new BitSet(states.size());
    Deque<Way> pending = new ArrayDeque<>(ways);
    while (!pending.isEmpty()) {
      Way way = pending.pop();
      if (reached.get(way.state())) {
        continue;
      }
      reached.set(way.state());
      State state = states.get(way.state());
      if (state instanceof Fork fork) {
        pending.push(new Way(fork.other(), way.start()));
        pending.push(new Way(fork.preferred(), way.start()));
      } else if (state instanceof Check check) {
        if (holds.test(check.anchor())) {
          pending.push(new Way(check.next(), way.start()));
        }
      } else {
        settled.add(way);
      }
    }
    return settled;
  }

  private static boolean holds(Term.Anchor anchor, String text, int at) {
    return switch (anchor) {
      case START -> at == 0;
      case END -> at == text.length();
      case WORD_EDGE -> inWord(text, at - 1) != inWord(text, at);
      case NO_WORD_EDGE -> inWord(text, at - 1) == inWord(text, at);
    };
  }

  private static boolean inWord(String text, int at) {
    return at >= 0 && at < text.length() && RegexParser.WORD.contains(text.charAt(at));
  }
}
