package dev.downstage.core.stage.endpoint;

import dev.downstage.core.catalog.FileFormat;
import dev.downstage.core.compute.FormattedTimes;
import dev.downstage.core.compute.Mismatch;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Span;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.link.Lowering;
import dev.downstage.core.type.Type;
import dev.downstage.core.yaml.Item;
import dev.downstage.core.yaml.Mapping;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/** Where a source reads or a target writes. Names and paths may still hold placeholders. */
public sealed interface Endpoint {
  List<String> DELIMITED_KEYS =
      List.of(
          "delimiter",
          "space_after_delimiter",
          "header",
          "skip_rows",
          "decimal_mark",
          "date_format",
          "keep_empty_rows");

  record InTable(Text connection, Text table) implements Endpoint {}

  record InQuery(Text connection, Text sql) implements Endpoint {}

  record InFile(Text path, FileFormat format) implements Endpoint {
    public Path resolve(Lowering stage) {
      try {
        return stage
            .flow()
            .surroundings()
            .folder()
            .resolve(stage.parameters().fill(path).value())
            .normalize();
      } catch (InvalidPathException invalid) {
        throw new Problem(path.span(), "this is not a path: " + invalid.getReason());
      }
    }
  }

  enum Format {
    CSV,
    PARQUET
  }

  /** The connection, unless it is a file. */
  default Optional<String> connection(Lowering stage) {
    return this instanceof InTable table
        ? Optional.of(connection(table.connection(), stage))
        : this instanceof InQuery query
            ? Optional.of(connection(query.connection(), stage))
            : Optional.empty();
  }

  /** This endpoint pointed at a file: a file keeps its format, and a table becomes plain CSV. */
  default Endpoint atFile(Text path) {
    return new InFile(
        path,
        this instanceof InFile file
            ? file.format()
            : new FileFormat.Delimited(
                Optional.empty(),
                Optional.empty(),
                true,
                OptionalInt.empty(),
                Optional.empty(),
                Optional.empty(),
                false));
  }

  static Endpoint read(Mapping keys, String... places) {
    String place = keys.oneOf(places);
    if (place.equals("file")) {
      keys.forbid(List.of("connection"), "has no meaning for a file");
      return new InFile(keys.required("file").text(), format(keys));
    }
    keys.forbid(
        Stream.concat(Stream.of("format"), DELIMITED_KEYS.stream()).toList(),
        "applies only to a file");
    Text connection = keys.required("connection").text();
    Text text = keys.required(place).text();
    return place.equals("sql") ? new InQuery(connection, text) : new InTable(connection, text);
  }

  private static FileFormat format(Mapping keys) {
    Text path = keys.required("file").text();
    String name = Names.fold(path.value());
    Format format =
        keys.optional("format")
            .map(item -> item.choice(Format.class))
            .orElseGet(() -> formatOf(name, path.span()));
    if (format == Format.PARQUET) {
      keys.forbid(DELIMITED_KEYS, "applies only to delimited text");
      return new FileFormat.Parquet();
    }
    return new FileFormat.Delimited(
        keys.read("delimiter", Endpoint::delimiter)
            .or(() -> Optional.of('\t').filter(tab -> name.endsWith(".tsv"))),
        keys.read("space_after_delimiter", Item::truth),
        keys.read("header", Item::truth).orElse(true),
        keys.read("skip_rows", Item::count).map(OptionalInt::of).orElse(OptionalInt.empty()),
        keys.read(
            "decimal_mark",
            item -> Names.require("decimal mark", item.text(), List.of('.', ','), String::valueOf)),
        keys.read(
            "date_format", item -> Mismatch.at(item.span(), () -> dateFormat(item.text().value()))),
        keys.read("keep_empty_rows", Item::truth).orElse(false));
  }

  private static char delimiter(Item item) {
    char delimiter = item.character();
    if ("\"\r\n".indexOf(delimiter) >= 0) {
      throw new Problem(item.span(), "a quote or a line end cannot be the delimiter");
    }
    return delimiter;
  }

  private static String dateFormat(String written) {
    FormattedTimes.format(written, Type.DATE);
    return written;
  }

  private static Format formatOf(String name, Span span) {
    if (name.matches(".*\\.(gz|zip|zst|bz2|json|jsonl|ndjson|xml|xls|xlsx|avro|orc)")) {
      throw new Problem(
          span,
          "a file of this kind cannot be read or written",
          "use CSV or Parquet; format: csv overrides the name");
    }
    return name.endsWith(".parquet") ? Format.PARQUET : Format.CSV;
  }

  /** The connection's name as the project spells it. */
  static String connection(Text name, Lowering stage) {
    Set<String> known = stage.catalog().connections();
    if (known.isEmpty()) {
      throw new Problem(
          name.span(),
          "no connection " + name.cited(),
          "define it under connections in downstage.yaml");
    }
    return Names.require("connection", stage.parameters().fill(name), known, each -> each);
  }
}
