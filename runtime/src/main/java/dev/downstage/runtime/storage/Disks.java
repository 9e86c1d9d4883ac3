package dev.downstage.runtime.storage;

import java.io.IOException;
import java.nio.file.AccessDeniedException;

/** Says what has gone wrong with a file. */
public final class Disks {
  /** The system's words for it, as a pattern. */
  public static final String FULL = "(?:No space left on device|Dis[kc] quota exceeded)";

  private Disks() {}

  public static String isFull(String folder) {
    return "the disk that holds "
        + folder
        + " is full; make room there (the engine spills to TMPDIR, and a new file waits beside its"
        + " old one)";
  }

  public static String explain(IOException failure) {
    return String.valueOf(failure.getMessage()).matches("(?s).*" + FULL + ".*")
        ? isFull("it")
        : failure instanceof AccessDeniedException
            ? "permission denied for " + failure.getMessage()
            : failure.getClass() == IOException.class
                ? String.valueOf(failure.getMessage())
                : failure.toString();
  }
}
