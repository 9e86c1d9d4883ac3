package dev.downstage.runtime.storage;

import dev.downstage.core.diagnostic.Names;
import dev.downstage.runtime.connector.Address;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Partitioned folders, whose subfolders are named like {@code year=2024}. */
public final class Folders {
  private static final String NULL_FOLDER = "__HIVE_DEFAULT_PARTITION__";

  /** Hive's, and an older DuckDB's. */
  private static final Set<String> NULL_FOLDERS = Set.of(NULL_FOLDER, "NULL");

  private Folders() {}

  /** All that is beneath it but folders, in order. */
  public static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(each -> !Files.isDirectory(each, LinkOption.NOFOLLOW_LINKS))
          .sorted()
          .toList();
    } catch (UncheckedIOException unreadable) {
      throw unreadable.getCause();
    }
  }

  /** Hidden files, and marks such as _SUCCESS, hold no rows. */
  static boolean isHidden(String name) {
    return Stream.of(name.split("/", -1)).anyMatch(part -> part.matches("(?s)|\\..*|_[^=]*"));
  }

  /** The columns that its folders give the file of this name. */
  public static Map<String, Optional<String>> partition(String name) {
    Map<String, Optional<String>> values = new LinkedHashMap<>();
    List<String> parts = List.of(name.split("/", -1));
    for (String part : parts.subList(0, parts.size() - 1)) {
      String[] pair = part.split("=", 2);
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

  /** The name that {@link #partition} reads back as this. */
  public static String name(String column, Optional<String> value) {
    return encode(column) + "=" + value.map(Folders::encode).orElse(NULL_FOLDER);
  }

  private static String encode(String text) {
    String plain =
        URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20").replace("*", "%2A");
    return NULL_FOLDERS.contains(plain) || plain.startsWith(".")
        ? "%"
            + HexFormat.of().withUpperCase().toHexDigits((byte) plain.charAt(0))
            + plain.substring(1)
        : plain;
  }

  /**
   * A file in the folder that no write of these partitions could have made, and that replacing it
   * would lose.
   */
  public static Optional<Path> stranger(Path folder, List<String> keys, String extension)
      throws IOException {
    return files(folder).stream()
        .filter(
            file -> {
              String name = folder.relativize(file).toString();
              boolean isMark =
                  file.getFileName().toString().matches("_SUCCESS|\\.DS_Store|\\..*\\.crc");
              return !isMark
                  && !(folder.relativize(file).getNameCount() == keys.size() + 1
                      && partition(name).keySet().stream()
                          .map(Names::fold)
                          .toList()
                          .equals(keys.stream().map(Names::fold).toList())
                      && Names.fold(name).endsWith(extension));
            })
        .findFirst();
  }
}
