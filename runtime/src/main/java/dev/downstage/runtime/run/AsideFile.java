package dev.downstage.runtime.run;

import dev.downstage.core.catalog.Location;
import dev.downstage.core.catalog.Partitioning;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.scalar.Operation;
import dev.downstage.core.sink.Sink;
import dev.downstage.core.type.Type;
import dev.downstage.core.type.Values;
import dev.downstage.planner.Step;
import dev.downstage.runtime.duckdb.DuckDbSession;
import dev.downstage.runtime.files.TextFiles;
import dev.downstage.runtime.journal.Event;
import dev.downstage.runtime.rows.Rows;
import dev.downstage.runtime.storage.Folders;
import dev.downstage.runtime.storage.Storage;
import dev.downstage.sql.duckdb.DuckDbFiles;
import dev.downstage.sql.duckdb.PartitionedRows;
import dev.downstage.sql.tree.SqlText;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A target's new file or folder, which is written aside until the whole run has succeeded. */
record AsideFile(Step.WriteFile step, Storage storage) {
  private static final int MOST_PARTITIONS = 10_000;
  private static final int LONGEST_NAME = 255;

  private Sink.FileWrite write() {
    return step.write();
  }

  Event.Aside event() {
    return new Event.Aside(
        write().origin().stage(),
        write().location().toString(),
        step.aside().toString(),
        write().version().orElse(null));
  }

  /** What else it may leave beside it. */
  List<Path> scratches() {
    return List.of(joined(), Step.WriteFile.displaced(step.aside()));
  }

  private Path joined() {
    return step.aside().resolveSibling(step.aside().getFileName() + ".joined");
  }

  /** Runs the statement that writes the rows, and gives their number. */
  long fill(DuckDbSession engine, SqlText statement) throws SQLException, IOException {
    Files.createDirectories(step.aside().resolveSibling(""));
    if (step.partitions().isPresent()) {
      return fillFolder(engine, step.partitions().get());
    }
    if (write().appends() && write().location() instanceof Location.Remote) {
      storage.fetch(write().location(), create(step.old()));
    }
    long rows = fill(engine, statement, step.aside());
    return write().appends() && !write().shape().format().isText()
        ? rows - Long.parseLong(engine.ask(DuckDbFiles.countParquet(step.old())).get(0).get(0))
        : rows;
  }

  private long fill(DuckDbSession engine, SqlText statement, Path file)
      throws SQLException, IOException {
    create(file);
    long rows = engine.execute(statement);
    if (TextFiles.needsFinishing(write())) {
      TextFiles.finish(write(), step.old(), file, create(joined()));
      Files.move(joined(), file, StandardCopyOption.ATOMIC_MOVE);
    }
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      channel.force(true);
    }
    keepPermissions(file);
    return rows;
  }

  /** The files that stay are linked into the new folder, and not copied. */
  private long fillFolder(DuckDbSession engine, PartitionedRows rows)
      throws SQLException, IOException {
    Partitioning partitioning = write().partitioning().orElseThrow();
    Path folder = Files.createDirectory(step.aside());
    keepPermissions(folder);
    for (Path kept : partitioning.keepsFiles() ? Folders.files(step.old()) : List.<Path>of()) {
      Path link = folder.resolve(step.old().relativize(kept));
      Files.createDirectories(link.resolveSibling(""));
      Files.createLink(link, kept);
    }
    List<List<@Nullable Object>> partitions;
    try (Rows keys =
        engine.read(rows.partitions(MOST_PARTITIONS + 1), rows.keyTypes(), false).open()) {
      partitions = keys.toList();
    }
    if (partitions.size() > MOST_PARTITIONS) {
      throw new Operation.Fault(
          "its rows fall into more than " + Names.count(MOST_PARTITIONS, "partition"));
    }
    long count = 0;
    for (List<@Nullable Object> values : partitions) {
      Path place = folder;
      for (int key = 0; key < values.size(); key++) {
        Type type = rows.keyTypes().get(key);
        String name =
            Folders.name(
                partitioning.keys().get(key),
                Optional.ofNullable(values.get(key)).map(value -> Values.text(value, type)));
        if (name.length() > LONGEST_NAME) {
          throw new Operation.Fault(
              "a value of "
                  + Names.cite(partitioning.keys().get(key))
                  + " is too long to name a folder");
        }
        place = place.resolve(name);
      }
      Path file = Files.createDirectories(place).resolve(step.partName());
      count += fill(engine, rows.write(values, file), file);
    }
    return count;
  }

  /** A new file has the old one's permissions before it has any rows. */
  private Path create(Path file) throws IOException {
    keepPermissions(Files.createFile(file));
    return file;
  }

  private void keepPermissions(Path file) throws IOException {
    if (!file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      return;
    }
    if (!(write().location() instanceof Location.Local old)) {
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    } else if (Files.exists(old.path())
        && Files.isDirectory(old.path()) == Files.isDirectory(file)) {
      Files.setPosixFilePermissions(file, Files.getPosixFilePermissions(old.path()));
    }
  }

  /**
   * Makes sure that no other writer's rows are about to be lost. The lock keeps other runs out
   * until it is closed.
   */
  Optional<FileChannel> claim() throws IOException {
    if (write().version().isEmpty()) {
      return Optional.empty();
    }
    Optional<FileChannel> lock =
        write().location() instanceof Location.Local old && Files.isRegularFile(old.path())
            ? Optional.of(FileChannel.open(old.path(), StandardOpenOption.WRITE))
            : Optional.empty();
    if ((lock.isPresent() && lock.get().tryLock() == null)
        || !write().version().get().equals(storage.version(write().location()))) {
      if (lock.isPresent()) {
        lock.get().close();
      }
      throw RunFailure.in(
          write().origin(),
          write().location() + " was changed by someone else while the flow ran; run it again",
          null);
    }
    return lock;
  }
}
