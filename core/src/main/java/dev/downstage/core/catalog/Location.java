package dev.downstage.core.catalog;

import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Text;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a file or a folder is, or the files that match a pattern. */
public sealed interface Location {
  record Local(Path path) implements Location {
    @Override
    public String toString() {
      return path.toString();
    }
  }

  /** In S3, or a store that speaks its protocol. */
  record Remote(String bucket, String key) implements Location {
    @Override
    public String toString() {
      return "s3://" + bucket + "/" + key;
    }
  }

  static boolean isUrl(String text) {
    return text.matches("(?is)s3a?:.*|[a-z][a-z0-9+]+://.*");
  }

  /**
   * @param folder what a path is relative to
   */
  static Location parse(Text text, Path folder) {
    if (isUrl(text.value())) {
      Matcher parts = Pattern.compile("(?is)s3a?://([\\w.-]+)(?:/(.*))?").matcher(text.value());
      if (!parts.matches()) {
        throw new Problem(
            text.span(), "a file is on this machine, or in S3", "write a path, or s3://bucket/key");
      }
      return new Remote(parts.group(1), Objects.requireNonNullElse(parts.group(2), ""));
    }
    try {
      return new Local(folder.resolve(text.value()).normalize());
    } catch (InvalidPathException invalid) {
      throw new Problem(text.span(), "this is not a path: " + invalid.getReason());
    }
  }

  /** From what {@code toString} gave. */
  static Location of(String written) {
    return parse(Text.given("file", written), Path.of(""));
  }

  /** Its last part. */
  default String name() {
    return this instanceof Local local
        ? String.valueOf(local.path().getFileName())
        : toString().replaceFirst("(?s).*/(?=.)", "");
  }

  /** Whether it is the other, or lies beneath it. */
  default boolean isWithin(Location other) {
    return (this instanceof Local inner && other instanceof Local outer)
        ? inner.path().startsWith(outer.path())
        : equals(other);
  }

  default boolean isCompressed() {
    return Names.fold(toString()).endsWith(".gz");
  }
}
