package dev.downstage.runtime.files;

import dev.downstage.core.catalog.FileFormat;
import dev.downstage.core.scalar.Operation;
import dev.downstage.core.sink.Sink;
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
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;

/** Turns the plain UTF-8 that the engine writes into a target's file. */
public final class TextFiles {
  private static final int TAIL = 1 << 16;

  private TextFiles() {}

  /** What rows that are appended end in. */
  static String lineEnd(Path file) throws IOException {
    try (InputStream bytes = Characters.bytes(file)) {
      bytes.skipNBytes(FileFormat.isCompressed(file) ? 0 : Math.max(0, Files.size(file) - TAIL));
      String text = new String(bytes.readNBytes(TAIL), StandardCharsets.ISO_8859_1);
      return text.startsWith("\r\n", text.lastIndexOf('\n') - 1) ? "\r\n" : "\n";
    } catch (EOFException | ZipException broken) {
      throw new Malformed(file.getFileName() + " is cut short or damaged");
    }
  }

  /** Whether the engine's text is not yet the whole file. */
  public static boolean needsFinishing(Sink.FileWrite write) {
    FileFormat format = write.shape().format();
    return format.isText()
        && (write.appends()
            || FileFormat.isCompressed(write.path())
            || !format.lines().encoding().equals(StandardCharsets.UTF_8));
  }

  /**
   * Writes the old file's bytes, if they stay, and then the rows. One gzip stream may follow
   * another.
   */
  public static void finish(Sink.FileWrite write, Path rows, Path whole) throws IOException {
    Charset encoding = write.shape().format().lines().encoding();
    try (OutputStream file = Files.newOutputStream(whole)) {
      if (write.appends()) {
        Files.copy(write.path(), file);
      }
      try (Writer text =
              new OutputStreamWriter(
                  FileFormat.isCompressed(write.path()) ? new GZIPOutputStream(file, TAIL) : file,
                  encoding.newEncoder());
          BufferedReader added = Files.newBufferedReader(rows)) {
        text.write(
            write.appends() && !endsItsLastLine(write.path(), encoding)
                ? write.shape().layout().lineEnd()
                : "");
        added.transferTo(text);
      }
    } catch (CharacterCodingException foreign) {
      throw new Operation.Fault("its rows have a character that " + encoding + " lacks");
    }
  }

  private static boolean endsItsLastLine(Path file, Charset encoding) throws IOException {
    try (InputStream bytes = Characters.bytes(file)) {
      bytes.skipNBytes(FileFormat.isCompressed(file) ? 0 : Files.size(file) - 1);
      byte[] last = "\n".getBytes(encoding);
      for (byte[] more = bytes.readNBytes(TAIL); more.length > 0; more = bytes.readNBytes(TAIL)) {
        last = more;
      }
      return new String(last, last.length - 1, 1, encoding).matches("[\r\n]");
    }
  }

  /** A guess, which takes the text to go on as it begins. */
  public static long countLines(Path file) throws IOException {
    int usualShrinking = FileFormat.isCompressed(file) ? 4 : 1;
    try (InputStream bytes = Characters.bytes(file)) {
      byte[] start = bytes.readNBytes(TAIL);
      long lines = new String(start, StandardCharsets.ISO_8859_1).lines().count();
      return start.length < TAIL ? lines : Files.size(file) * usualShrinking * lines / TAIL;
    }
  }
}
