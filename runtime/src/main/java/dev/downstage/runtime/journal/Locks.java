package dev.downstage.runtime.journal;

import dev.downstage.core.algebra.Lookups;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * Named locks that the system frees when a process dies: bytes of one file. A process loses all its
 * locks on a file when it closes any handle of it, so they share one.
 */
public final class Locks {
  private static final Map<Path, Shared> FILES = new HashMap<>();

  private static final class Shared {
    final FileChannel channel;
    int locks;

    Shared(FileChannel channel) {
      this.channel = channel;
    }
  }

  /** A lock that is held. */
  public interface Held extends AutoCloseable {
    @Override
    void close();
  }

  private Locks() {}

  /** Empty if anyone has it, in this process too. */
  static synchronized Optional<Held> take(Path folder, String name) throws IOException {
    Path file = folder.toRealPath().resolve("locks");
    if (!FILES.containsKey(file)) {
      FILES.put(
          file,
          new Shared(FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)));
    }
    Shared shared = Lookups.get(FILES, file);
    long place =
        UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8)).getMostSignificantBits()
            >>> 2;
    try {
      Optional<FileLock> lock = Optional.ofNullable(shared.channel.tryLock(place, 1, false));
      shared.locks += lock.isPresent() ? 1 : 0;
      return lock.map(each -> () -> release(file, each));
    } catch (OverlappingFileLockException heldHere) {
      return Optional.empty();
    } finally {
      closeIfUnused(file);
    }
  }

  private static synchronized void release(Path file, FileLock lock) {
    try {
      lock.release();
      Lookups.get(FILES, file).locks--;
      closeIfUnused(file);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static void closeIfUnused(Path file) throws IOException {
    Shared shared = Lookups.get(FILES, file);
    if (shared.locks == 0) {
      FILES.remove(file);
      shared.channel.close();
    }
  }
}
