package dev.downstage.runtime.journal;

import dev.downstage.core.catalog.Location;
import dev.downstage.planner.Step;
import dev.downstage.runtime.storage.ObjectStore;
import dev.downstage.runtime.storage.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;

/**
 * Puts a target's new file in the place of its old one: by a rename, by two for a folder, or by
 * completing an upload. Each is journalled first.
 */
public record FileDelivery(Journal journal, Storage storage, Event.Aside file) {

  private Path aside() {
    return Path.of(file.aside());
  }

  private String token() {
    return String.valueOf(aside().getFileName());
  }

  /** What is left to do when all that can be undone has been done. */
  @FunctionalInterface
  public interface Ready {
    void publish() throws IOException;
  }

  public Ready prepare() throws IOException {
    if (Files.notExists(aside())) {
      throw new NoSuchFileException(file.aside());
    }
    Ready stroke =
        Location.of(file.path()) instanceof Location.Remote object ? upload(object) : this::rename;
    return () -> {
      journal.add(new Event.Publishing(file.stage()));
      stroke.publish();
      journal.add(new Event.Settled(true, List.of(file.stage()), List.of()));
    };
  }

  private Ready upload(Location.Remote object) throws IOException {
    ObjectStore store = storage.objects();
    String upload = store.begin(object, token());
    journal.add(new Event.Upload(file.path(), upload));
    List<String> parts = store.upload(object, upload, aside());
    return () -> {
      store.complete(object, upload, parts, Optional.ofNullable(file.version()));
      journal.add(new Event.Removed(upload));
    };
  }

  private void rename() throws IOException {
    Path place = Path.of(file.path());
    if (Files.isDirectory(aside()) && Files.exists(place)) {
      Files.move(place, Step.WriteFile.displaced(aside()), StandardCopyOption.ATOMIC_MOVE);
    }
    Files.move(aside(), place, StandardCopyOption.ATOMIC_MOVE);
  }

  /**
   * Tells whether a publishing that was cut short has happened, once it no longer can. A folder
   * that is half way is finished.
   */
  boolean settle() throws IOException {
    if (Location.of(file.path()) instanceof Location.Remote object) {
      for (Event.Upload upload : journal.story().uploads()) {
        if (upload.path().equals(file.path())) {
          abandon(journal, storage, upload);
        }
      }
      return storage.objects().isFrom(object, token());
    }
    if (Files.exists(aside())
        && Files.isDirectory(Step.WriteFile.displaced(aside()))
        && Files.notExists(Path.of(file.path()))) {
      rename();
    }
    return Files.notExists(aside());
  }

  static void abandon(Journal journal, Storage storage, Event.Upload upload) throws IOException {
    storage.objects().abandon((Location.Remote) Location.of(upload.path()), upload.id());
    journal.add(new Event.Removed(upload.id()));
  }
}
