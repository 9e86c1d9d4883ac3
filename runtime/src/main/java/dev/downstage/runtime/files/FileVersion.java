package dev.downstage.runtime.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** Tells whether a file has changed. */
public final class FileVersion {
  private FileVersion() {}

  public static String of(Path path) throws IOException {
    if (!Files.exists(path)) {
      return "absent";
    }
    BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
    return file.fileKey() + " " + file.size() + " " + file.lastModifiedTime();
  }
}
