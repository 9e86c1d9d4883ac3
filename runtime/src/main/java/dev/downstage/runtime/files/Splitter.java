package dev.downstage.runtime.files;

import dev.downstage.core.catalog.FileFormat;
import dev.downstage.core.catalog.FileShape;
import java.io.IOException;
import java.util.List;

/** Takes one record of some format from text that has not ended. */
interface Splitter {
  Line next(Characters text) throws IOException;

  /**
   * @param columns the names that a JSON object's keys may have
   */
  static Splitter of(FileFormat format, FileShape.Layout layout, List<String> columns) {
    return switch (format.kind()) {
      case CSV -> new DelimitedSplitter(format.fields(), layout);
      case FIXED ->
          new FixedSplitter(
              List.copyOf(format.widths().values()), format.fields().nullText().orElse(""));
      case JSONL -> new JsonSplitter(columns);
      case PARQUET -> throw new IllegalArgumentException("Parquet is not text");
    };
  }
}
