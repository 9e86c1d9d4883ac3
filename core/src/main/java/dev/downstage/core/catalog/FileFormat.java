package dev.downstage.core.catalog;

import java.util.Optional;
import java.util.OptionalInt;

/** How a file's rows are laid out. */
public sealed interface FileFormat {
  record Parquet() implements FileFormat {}

  /**
   * Delimited text. What is absent here is worked out from the file.
   *
   * @param skipRows lines above the header
   * @param keepEmptyRows whether a row of nothing but delimiters is a row of NULLs
   */
  record Delimited(
      Optional<Character> delimiter,
      Optional<Boolean> spaced,
      boolean header,
      OptionalInt skipRows,
      Optional<Character> decimalMark,
      Optional<String> dateFormat,
      boolean keepEmptyRows)
      implements FileFormat {}
}
