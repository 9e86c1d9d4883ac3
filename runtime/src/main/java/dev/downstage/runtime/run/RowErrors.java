package dev.downstage.runtime.run;

import dev.downstage.core.catalog.FileShape;
import dev.downstage.core.compute.ErrorCode;
import dev.downstage.core.compute.Failure;
import dev.downstage.core.diagnostic.Diagnostic;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.sink.Sink;
import dev.downstage.core.type.Type;
import dev.downstage.core.type.Values;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells the user which rows failed a check: the stage, the column, a value and the count. */
public final class RowErrors {
  private static final int LONGEST_SAMPLE = 80;

  /** The columns before the samples: the failure's number, the count and the first row. */
  private static final int FIRST_SAMPLE = 3;

  private RowErrors() {}

  public static String describe(Sink.Assertion assertion, List<List<@Nullable Object>> rows) {
    return rows.stream()
        .sorted(Comparator.comparing(row -> number(row, 0)))
        .map(row -> describeOne(assertion, row))
        .collect(Collectors.joining("\n"));
  }

  private static long number(List<@Nullable Object> row, int column) {
    return (Long) Objects.requireNonNull(row.get(column));
  }

  private static String describeOne(Sink.Assertion assertion, List<@Nullable Object> row) {
    int index = (int) number(row, 0) - 1;
    Failure failure = assertion.failures().get(index);
    StringBuilder message =
        new StringBuilder(failure.text())
            .append(", on ")
            .append(Names.count(number(row, 1), "row"));
    if (failure.sample().isPresent()) {
      int column =
          FIRST_SAMPLE
              + (int)
                  assertion.failures().stream()
                      .limit(index)
                      .filter(earlier -> earlier.sample().isPresent())
                      .count();
      message
          .append(
              failure.code() == ErrorCode.DIVISION_BY_ZERO
                  ? "; sample dividend: "
                  : failure.code() == ErrorCode.FORCED ? "; it says: " : "; sample value: ")
          .append(sample(row.get(column), assertion.result().columns().get(column).type()));
    }
    if (row.get(2) != null) {
      long place = number(row, 2);
      message.append(
          "; the first is on "
              + assertion.result().columns().get(2).name()
              + " "
              + place % FileShape.PLACES
              + " of "
              + assertion.files().get((int) (place / FileShape.PLACES)));
    }
    String stage = assertion.origin().stage();
    String advice =
        failure.code() == ErrorCode.LOOKUP_MISS
            ? "set on_miss to continue, drop or reject"
            : assertion.divertible() && failure.gravity() != Failure.Gravity.FATAL
                ? "to go on, link " + stage + ".rejects or set on_error: drop"
                : "";
    return new Diagnostic(failure.span(), message.toString(), advice).inStage(stage).render();
  }

  private static String sample(@Nullable Object value, Type type) {
    String text = Values.printable(Values.text(value, type));
    String shown =
        text.length() > LONGEST_SAMPLE
            ? text.substring(0, text.offsetByCodePoints(LONGEST_SAMPLE, -1)) + "..."
            : text;
    return value instanceof String ? Names.cite(shown) : shown;
  }
}
