package dev.downstage.runtime.postgres;

import java.nio.charset.StandardCharsets;
import java.time.LocalDate;

/** What both ends of a binary COPY agree on. Days and microseconds count from the year 2000. */
final class BinaryFormat {
  static final long EPOCH_DAYS = LocalDate.of(2000, 1, 1).toEpochDay();
  static final long EPOCH_SECONDS = EPOCH_DAYS * 86_400;
  static final long EPOCH_MICROSECONDS = EPOCH_SECONDS * 1_000_000;

  /**
   * A numeric is four shorts (its groups, the first one's power, its sign and its scale), and then
   * groups of four digits.
   */
  static final int GROUP = 10_000;

  static final int GROUP_DIGITS = 4;
  static final int NUMERIC_HEAD = 4 * Short.BYTES;
  static final int SIGN_OFFSET = 2 * Short.BYTES;
  static final short NEGATIVE = 0x4000;

  private BinaryFormat() {}

  /** The signature, no flags and no extension. */
  static byte[] header() {
    return "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(StandardCharsets.ISO_8859_1);
  }
}
