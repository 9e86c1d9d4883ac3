package dev.downstage.core.catalog;

import dev.downstage.core.type.Type;
import java.util.List;
import java.util.Optional;

/** What a file was found to hold. */
public sealed interface FileShape {
  List<StoredColumn> columns();

  record Parquet(List<StoredColumn> columns) implements FileShape {}

  /** Text, so every column is a string; {@code readings} says, for each, what it spells. */
  record Delimited(Layout layout, List<StoredColumn> columns, List<Reading> readings)
      implements FileShape {}

  /**
   * @param spaced whether a space follows each delimiter, and is no part of the field
   */
  record Layout(
      char delimiter,
      boolean spaced,
      boolean header,
      int skipRows,
      boolean keepEmptyRows,
      String lineEnd) {
    /** The layout of a file that there is no looking at, or that is yet to be written. */
    public static Layout asWritten(FileFormat.Delimited format) {
      return new Layout(
          format.delimiter().orElse(','),
          format.spaced().orElse(false),
          format.header(),
          format.skipRows().orElse(0),
          format.keepEmptyRows(),
          "\n");
    }
  }

  /**
   * @param type that of a bare NULL, if the column is empty throughout
   * @param format the spelling of a date or a timestamp, where it is not ISO's
   * @param spare whether it has neither a name nor a value, as after a delimiter that ends each
   *     line
   */
  record Reading(Type type, boolean decimalComma, Optional<String> format, boolean spare) {
    public static Reading of(Type type) {
      return new Reading(type, false, Optional.empty(), false);
    }
  }
}
