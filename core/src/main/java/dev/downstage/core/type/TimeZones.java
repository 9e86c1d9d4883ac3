package dev.downstage.core.type;

import dev.downstage.core.diagnostic.Names;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;

/** The names of time zones. An abbreviation is a fixed offset, whatever the season. */
public final class TimeZones {
  private static final Map<String, Integer> HOURS_EAST =
      Map.ofEntries(
          Map.entry("utc", 0),
          Map.entry("gmt", 0),
          Map.entry("hst", -10),
          Map.entry("akst", -9),
          Map.entry("akdt", -8),
          Map.entry("pst", -8),
          Map.entry("pdt", -7),
          Map.entry("mst", -7),
          Map.entry("mdt", -6),
          Map.entry("cst", -6),
          Map.entry("cdt", -5),
          Map.entry("est", -5),
          Map.entry("edt", -4),
          Map.entry("cet", 1),
          Map.entry("cest", 2),
          Map.entry("eet", 2),
          Map.entry("eest", 3),
          Map.entry("jst", 9));

  private TimeZones() {}

  /** The zone of an abbreviation, an offset such as +05:30, or a region such as Europe/Paris. */
  public static Optional<ZoneId> named(String name) {
    Integer hours = HOURS_EAST.get(Names.fold(name));
    if (hours != null) {
      return Optional.of(ZoneOffset.ofHours(hours));
    }
    try {
      return Optional.of(ZoneId.of(name).normalized());
    } catch (DateTimeException unknown) {
      return Optional.empty();
    }
  }
}
