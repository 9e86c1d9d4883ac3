package dev.downstage.core.regex;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** A parsed regular expression. Groups leave no trace, since nothing refers to them. */
sealed interface Term {
  /** How many states it needs, within a factor of two. */
  long size();

  boolean canBeEmpty();

  default List<Term> children() {
    return List.of();
  }

  /** This term and all that are inside it. */
  default Stream<Term> parts() {
    return Stream.concat(Stream.of(this), children().stream().flatMap(Term::parts));
  }

  record Range(int first, int last) {}

  /** One character out of a set, whose ranges ascend and do not touch. */
  record Letters(List<Range> ranges) implements Term {
    static Letters of(int letter) {
      return new Letters(List.of(new Range(letter, letter)));
    }

    static Letters union(List<Range> ranges) {
      List<Range> merged = new ArrayList<>();
      for (Range next : ranges.stream().sorted(Comparator.comparingInt(Range::first)).toList()) {
        int end = merged.size() - 1;
        if (end >= 0 && next.first() <= merged.get(end).last() + 1) {
          Range last = merged.get(end);
          merged.set(end, new Range(last.first(), Math.max(last.last(), next.last())));
        } else {
          merged.add(next);
        }
      }
      return new Letters(List.copyOf(merged));
    }

    Letters complement() {
      List<Range> gaps = new ArrayList<>();
      int next = 0;
      for (Range range : ranges) {
        gaps.add(new Range(next, range.first() - 1));
        next = range.last() + 1;
      }
      gaps.add(new Range(next, Character.MAX_CODE_POINT));
      return new Letters(gaps.stream().filter(gap -> gap.first() <= gap.last()).toList());
    }

    boolean contains(int letter) {
      for (Range range : ranges) {
        if (letter <= range.last()) {
          return letter >= range.first();
        }
      }
      return false;
    }

    @Override
    public long size() {
      return 1;
    }

    @Override
    public boolean canBeEmpty() {
      return false;
    }
  }

  /** A condition on the place between two characters. */
  enum Anchor implements Term {
    START,
    END,
    WORD_EDGE,
    NO_WORD_EDGE;

    @Override
    public long size() {
      return 1;
    }

    @Override
    public boolean canBeEmpty() {
      return true;
    }
  }

  record Sequence(List<Term> children) implements Term {
    @Override
    public long size() {
      return Math.max(1, children.stream().mapToLong(Term::size).sum());
    }

    @Override
    public boolean canBeEmpty() {
      return children.stream().allMatch(Term::canBeEmpty);
    }
  }

  /** The earlier alternative is preferred. */
  record Choice(List<Term> children) implements Term {
    @Override
    public long size() {
      return children.stream().mapToLong(Term::size).sum();
    }

    @Override
    public boolean canBeEmpty() {
      return children.stream().anyMatch(Term::canBeEmpty);
    }
  }

  record Repeat(Term body, int least, OptionalInt most, boolean lazy) implements Term {
    @Override
    public long size() {
      return 1 + body.size() * Math.max(1, most.orElse(least + 1));
    }

    @Override
    public boolean canBeEmpty() {
      return least == 0 || body.canBeEmpty();
    }

    @Override
    public List<Term> children() {
      return List.of(body);
    }
  }
}
