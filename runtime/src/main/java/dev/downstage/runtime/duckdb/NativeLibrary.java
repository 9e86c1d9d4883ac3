package dev.downstage.runtime.duckdb;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/**
 * The driver unpacks its library into the temporary folder, where a killed process would leave it.
 */
final class NativeLibrary {
  private static final Path MAPPINGS = Path.of("/proc/self/maps");
  private static final AtomicBoolean UNLINKED = new AtomicBoolean();

  private NativeLibrary() {}

  /** Once it is loaded, Linux has no more need of its name. */
  static void unlink() {
    if (UNLINKED.getAndSet(true) || !Files.isReadable(MAPPINGS)) {
      return;
    }
    try (Stream<String> lines = Files.lines(MAPPINGS, StandardCharsets.ISO_8859_1)) {
      lines
          .filter(line -> line.matches(".*/libduckdb_java\\d+\\.so"))
          .forEach(line -> new File(line.substring(line.indexOf('/'))).delete());
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }
}
