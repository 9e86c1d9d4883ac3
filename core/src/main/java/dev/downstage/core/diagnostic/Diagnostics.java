package dev.downstage.core.diagnostic;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Collects problems, so that all of a flow's are reported at once. */
public final class Diagnostics {
  private final Set<Diagnostic> found;
  private final UnaryOperator<Diagnostic> context;

  public Diagnostics() {
    this(new LinkedHashSet<>(), UnaryOperator.identity());
  }

  private Diagnostics(Set<Diagnostic> found, UnaryOperator<Diagnostic> context) {
    this.found = found;
    this.context = context;
  }

  /** A view that names the stage in each message. */
  public Diagnostics inStage(String stage) {
    return new Diagnostics(found, diagnostic -> diagnostic.inStage(stage));
  }

  public void report(Span span, String message, String hint) {
    found.add(context.apply(new Diagnostic(span, message, hint)));
  }

  /** The work's result, or nothing if it ended in a {@link Problem}. */
  public <T> Optional<T> attempt(Supplier<T> work) {
    try {
      return Optional.of(work.get());
    } catch (Problem problem) {
      problem.diagnostic().map(context).ifPresent(found::add);
      return Optional.empty();
    }
  }

  public void check(Runnable work) {
    attempt(
        () -> {
          work.run();
          return true;
        });
  }

  /** Tries every item, so that each reports its own problem, and gives up if any had one. */
  public <T, R> List<R> each(Collection<T> items, Function<T, R> work) {
    List<R> results = new ArrayList<>();
    items.forEach(item -> attempt(() -> work.apply(item)).ifPresent(results::add));
    if (results.size() < items.size()) {
      throw Problem.alreadyReported();
    }
    return List.copyOf(results);
  }

  /** Whether something has been reported at one of these places. */
  public boolean hasAnyAt(List<Span> places) {
    return found.stream().anyMatch(each -> places.contains(each.span()));
  }

  public void throwIfAny() {
    if (!found.isEmpty()) {
      throw new InvalidInputException(
          found.stream()
              .sorted(
                  Comparator.comparing((Diagnostic each) -> each.span().file().name())
                      .thenComparing(each -> each.span().start()))
              .toList());
    }
  }

  /** The work's result, provided that nothing at all has been reported. */
  public <T> T require(Supplier<T> work) {
    Optional<T> result = attempt(work);
    throwIfAny();
    return result.orElseThrow();
  }
}
