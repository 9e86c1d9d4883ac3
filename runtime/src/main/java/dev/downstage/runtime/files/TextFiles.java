package dev.downstage.runtime.files;

import dev.downstage.core.catalog.FileFormat;
import dev.downstage.core.catalog.FileShape;
import dev.downstage.core.catalog.Location;
import dev.downstage.core.scalar.Operation;
import dev.downstage.core.sink.Sink;
import dev.downstage.runtime.storage.Storage;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;

/** Turns the plain UTF-8 that the engine writes into a target's file. */
public final class TextFiles {
  private static final int SAMPLE = 1 << 16;

  private TextFiles() {}

  /** What rows that are appended end in. */
  static String lineEnd(Storage storage, Location file) throws IOException {
    try (InputStream bytes = Characters.bytes(storage, file)) {
      String text =
          new String(
              file.isCompressed() || file instanceof Location.Remote
                  ? bytes.readNBytes(SAMPLE)
                  : storage.tail(file, SAMPLE),
              StandardCharsets.ISO_8859_1);
      return text.startsWith("\r\n", text.lastIndexOf('\n') - 1) ? "\r\n" : "\n";
    } catch (EOFException | ZipException broken) {
      throw new Malformed(file.name() + " is cut short or damaged");
    }
  }

  /** Whether the engine's text is not yet the whole file. */
  public static boolean needsFinishing(Sink.FileWrite write) {
    FileFormat format = write.shape().format();
    return format.isText()
        && (write.appends()
            || write.location().isCompressed()
            || !format.lines().encoding().equals(StandardCharsets.UTF_8));
  }

  /**
   * Writes the old file's bytes, if they stay, and then the rows. One gzip stream may follow
   * another.
   */
  public static void finish(Sink.FileWrite write, Path old, Path rows, Path whole)
      throws IOException {
    Charset encoding = write.shape().format().lines().encoding();
    boolean compressed = write.location().isCompressed();
    try (OutputStream file = Files.newOutputStream(whole)) {
      if (write.appends()) {
        Files.copy(old, file);
      }
      try (Writer text =
              new OutputStreamWriter(
                  compressed ? new GZIPOutputStream(file, SAMPLE) : file, encoding.newEncoder());
          BufferedReader added = Files.newBufferedReader(rows)) {
        text.write(
            write.appends() && !endsItsLastLine(old, compressed, encoding)
                ? write.shape().layout().lineEnd()
                : "");
        added.transferTo(text);
      }
    } catch (CharacterCodingException foreign) {
      throw new Operation.Fault("its rows have a character that " + encoding + " lacks");
    }
  }

  private static boolean endsItsLastLine(Path file, boolean compressed, Charset encoding)
      throws IOException {
    try (InputStream stored = Files.newInputStream(file);
        InputStream bytes = compressed ? new GZIPInputStream(stored) : stored) {
      bytes.skipNBytes(compressed ? 0 : Files.size(file) - 1);
      byte[] last = "\n".getBytes(encoding);
      for (byte[] more = bytes.readNBytes(SAMPLE);
          more.length > 0;
          more = bytes.readNBytes(SAMPLE)) {
        last = more;
      }
      return new String(last, last.length - 1, 1, encoding).matches("[\r\n]");
    }
  }

  /** A guess, which takes all the files to go on as the first begins. */
  public static long countLines(Storage storage, List<FileShape.Member> files) throws IOException {
    FileShape.Member first = files.get(0);
    try (InputStream bytes = Characters.bytes(storage, first.location())) {
      byte[] start = bytes.readNBytes(SAMPLE);
      long lines = new String(start, StandardCharsets.ISO_8859_1).lines().count();
      int usualShrinking = first.location().isCompressed() ? 4 : 1;
      double sampled = start.length < SAMPLE ? first.size() : (double) SAMPLE / usualShrinking;
      return Math.round(lines * (files.stream().mapToLong(FileShape.Member::size).sum() / sampled));
    }
  }
}
