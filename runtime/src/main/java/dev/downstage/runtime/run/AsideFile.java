package dev.downstage.runtime.run;

import dev.downstage.core.sink.Sink;
import dev.downstage.runtime.files.FileVersion;
import dev.downstage.runtime.files.TextFiles;
import dev.downstage.runtime.journal.Event;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Optional;

/** A file's new contents, written beside it until the whole run has succeeded. */
record AsideFile(Sink.FileWrite write, Path aside) {
  /** The new file has the old one's permissions before it has any rows. */
  void create() throws IOException {
    Files.createDirectories(aside.resolveSibling(""));
    create(aside);
  }

  private void create(Path file) throws IOException {
    Files.createFile(file);
    keepPermissions(file);
  }

  private void keepPermissions(Path file) throws IOException {
    if (Files.exists(write.path())
        && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.setPosixFilePermissions(file, Files.getPosixFilePermissions(write.path()));
    }
  }

  /** Gives the file its last form, and gets it all to the disk. */
  void finish() throws IOException {
    if (TextFiles.needsFinishing(write)) {
      create(joined());
      TextFiles.finish(write, aside, joined());
      Files.move(joined(), aside, StandardCopyOption.ATOMIC_MOVE);
    }
    try (FileChannel channel = FileChannel.open(aside, StandardOpenOption.WRITE)) {
      channel.force(true);
    }
    keepPermissions(aside);
  }

  Event.Aside event() {
    return new Event.Aside(
        write.origin().stage(),
        write.path().toString(),
        aside.toString(),
        write.version().orElse(null));
  }

  Path joined() {
    return aside.resolveSibling(aside.getFileName() + ".joined");
  }

  /**
   * Makes sure that no other writer's rows are about to be lost. The lock keeps other runs out
   * until it is closed.
   */
  Optional<FileChannel> claim() throws IOException {
    if (write.version().isEmpty()) {
      return Optional.empty();
    }
    Optional<FileChannel> lock =
        Files.exists(write.path())
            ? Optional.of(FileChannel.open(write.path(), StandardOpenOption.WRITE))
            : Optional.empty();
    if ((lock.isPresent() && lock.get().tryLock() == null)
        || !write.version().get().equals(FileVersion.of(write.path()))) {
      if (lock.isPresent()) {
        lock.get().close();
      }
      throw RunFailure.in(
          write.origin(),
          write.path() + " was changed by someone else while the flow ran; run it again",
          null);
    }
    return lock;
  }
}
