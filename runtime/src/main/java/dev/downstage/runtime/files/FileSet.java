package dev.downstage.runtime.files;

import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Span;
import dev.downstage.runtime.connector.Address;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The files that a path names: one, all that are in a folder, or all that match a pattern.
 *
 * @param base the folder in which the search began
 * @param files in order of their paths
 */
public record FileSet(Path base, List<Path> files) {
  private static final int MOST_FILES = 100_000;

  /** Hive's, and DuckDB's. */
  private static final Set<String> NULL_FOLDERS = Set.of("__HIVE_DEFAULT_PARTITION__", "NULL");

  /**
   * A file whose own name looks like a pattern is that file. Hidden files, and marks such as
   * _SUCCESS, hold no rows.
   */
  public static FileSet of(Path path, Span span) throws IOException {
    if (Files.isRegularFile(path)) {
      return new FileSet(path.resolveSibling(""), List.of(path));
    }
    Path base =
        Stream.iterate(path, Objects::nonNull, Path::getParent)
            .filter(Files::isDirectory)
            .findFirst()
            .orElseThrow();
    String glob = base.equals(path) ? "**" : base.relativize(path).toString();
    if (!glob.matches("(?s).*[*?].*")) {
      return new FileSet(base, List.of());
    }
    PathMatcher pattern =
        path.getFileSystem()
            .getPathMatcher(
                "glob:" + glob.replaceAll("[\\[\\]{}\\\\]", "\\\\$0").replace("**/", "{,**/}"));
    int depth = glob.contains("**") ? Integer.MAX_VALUE : base.relativize(path).getNameCount();
    try (Stream<Path> found =
        Files.find(
            base,
            depth,
            (file, facts) ->
                facts.isRegularFile()
                    && pattern.matches(base.relativize(file))
                    && !isHidden(base.relativize(file)),
            FileVisitOption.FOLLOW_LINKS)) {
      List<Path> files = found.limit(MOST_FILES + 1L).sorted().toList();
      if (files.size() > MOST_FILES) {
        throw new Problem(span, path + " names more than " + Names.count(MOST_FILES, "file"));
      }
      return new FileSet(base, files);
    } catch (UncheckedIOException unreadable) {
      throw unreadable.getCause();
    }
  }

  private static boolean isHidden(Path file) {
    return IntStream.range(0, file.getNameCount())
        .anyMatch(part -> file.getName(part).toString().matches("\\..*|_[^=]*"));
  }

  public String name(Path file) {
    return base.relativize(file).toString();
  }

  /** The columns that folders such as {@code year=2024} give the file. */
  Map<String, Optional<String>> partition(Path file) {
    Map<String, Optional<String>> values = new LinkedHashMap<>();
    Path path = base.relativize(file);
    for (int part = 0; part < path.getNameCount() - 1; part++) {
      String[] pair = path.getName(part).toString().split("=", 2);
      if (pair.length == 2 && !pair[0].isEmpty()) {
        values.put(
            Address.decode(pair[0]),
            Optional.of(pair[1])
                .filter(value -> !NULL_FOLDERS.contains(value))
                .map(Address::decode));
      }
    }
    return values;
  }
}
