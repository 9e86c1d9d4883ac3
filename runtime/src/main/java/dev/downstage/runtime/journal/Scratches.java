package dev.downstage.runtime.journal;

import dev.downstage.core.algebra.Graph;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;

/** The files and folders that a run makes for itself. */
public final class Scratches {
  private Scratches() {}

  /** What keeps other users out of a new folder there. */
  public static FileAttribute<?>[] privacy(Path place) {
    return place.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"))
        }
        : new FileAttribute<?>[0];
  }

  /** Tells whether it is gone, with all that was in it. */
  static boolean delete(Path path) {
    try (Stream<Path> files = Files.walk(path)) {
      return Graph.reversed(files.toList()).stream().allMatch(file -> file.toFile().delete());
    } catch (IOException unreadable) {
      return Files.notExists(path);
    }
  }
}
