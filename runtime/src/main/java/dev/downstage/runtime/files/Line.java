package dev.downstage.runtime.files;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One record of delimited text. An unquoted empty field is null.
 *
 * @param number the line that it starts on
 */
record Line(long number, List<@Nullable String> fields) {
  int width() {
    return fields.size();
  }

  String text(int index) {
    return Objects.requireNonNullElse(fields.get(index), "").strip();
  }

  boolean isFilled(int index) {
    return index < width() && !text(index).isEmpty();
  }

  long filled() {
    return IntStream.range(0, width()).filter(this::isFilled).count();
  }

  /** Whether every field but the first is empty or begins with a space. */
  boolean isSpaced() {
    return fields.stream().skip(1).allMatch(field -> field == null || field.startsWith(" "));
  }
}
