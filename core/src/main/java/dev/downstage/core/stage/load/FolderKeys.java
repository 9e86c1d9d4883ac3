package dev.downstage.core.stage.load;

import dev.downstage.core.catalog.FileFormat;
import dev.downstage.core.catalog.Location;
import dev.downstage.core.catalog.Partitioning;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Span;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.link.Field;
import dev.downstage.core.link.Link;
import dev.downstage.core.stage.check.Checking;
import dev.downstage.core.type.Type;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A file target's columns, parted into those that name a folder's subfolders and the others.
 *
 * @param now the moment of the run
 */
record FolderKeys(List<Field> keys, List<Field> others, LocalDateTime now) {
  private static final DateTimeFormatter STEM =
      DateTimeFormatter.ofPattern("'part-'uuuuMMdd-HHmmss-SSSSSS", Locale.ROOT);

  static FolderKeys of(Checking checking, List<Text> names, Span span) {
    Link input = checking.work().input();
    List<Field> keys =
        checking.stage().diagnostics().each(names, name -> key(input.field(name), name)).stream()
            .distinct()
            .toList();
    List<Field> others = input.fields().stream().filter(field -> !keys.contains(field)).toList();
    if (others.isEmpty()) {
      throw new Problem(span, "every column names a folder, so none is left for the files");
    }
    return new FolderKeys(keys, others, checking.stage().flow().surroundings().facts().now());
  }

  private static Field key(Field field, Text name) {
    Type type = field.column().type();
    if (!(type instanceof Type.Exact
        || type.is(Type.Kind.TEXT)
        || type.is(Type.Kind.DATE)
        || type.is(Type.Kind.BOOLEAN))) {
      throw new Problem(
          name.span(),
          "a " + type + " cannot name a folder",
          "derive a text, a whole number or a date from it");
    }
    return field;
  }

  List<Field> inOrder() {
    return Stream.concat(others.stream(), keys.stream()).toList();
  }

  /** Empty if one file is written. */
  Optional<Partitioning> partitioning(Location folder, FileFormat format, boolean keepsFiles) {
    String extension =
        (format.kind() == FileFormat.Kind.FIXED ? ".txt" : "." + Names.of(format.kind()))
            + (folder.isCompressed() ? ".gz" : "");
    return keys.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Partitioning(
                keys.stream().map(Field::name).toList(), STEM.format(now), extension, keepsFiles));
  }
}
