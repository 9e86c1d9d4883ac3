package dev.downstage.core.stage.endpoint;

import dev.downstage.core.catalog.FileFormat;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.link.Lowering;
import dev.downstage.core.yaml.Mapping;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Where a source reads or a target writes. Names and paths may still hold placeholders. */
public sealed interface Endpoint {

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
    return new InFile(path, this instanceof InFile file ? file.format() : FileFormat.CSV);
  }

  static Endpoint read(Mapping keys, String... places) {
    String place = keys.oneOf(places);
    if (place.equals("file")) {
      keys.forbid(List.of("connection"), "has no meaning for a file");
      return new InFile(keys.required("file").text(), FileKeys.read(keys));
    }
    keys.forbid(FileKeys.ALL, "applies only to a file");
    Text connection = keys.required("connection").text();
    Text text = keys.required(place).text();
    return place.equals("sql") ? new InQuery(connection, text) : new InTable(connection, text);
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
