package dev.downstage.conformance.generator;

import java.util.List;
import java.util.stream.Stream;

/** A link that later stages can read, its columns, and the most rows that it can have. */
record Port(String name, List<Port.Field> fields, int mostRows) {
  private static final List<Field> EXPLANATION =
      List.of(new Field("error_code", Family.TEXT), new Field("error_text", Family.TEXT));

  record Field(String name, Family family) {}

  List<Field> fieldsOf(Family family) {
    return fields.stream().filter(field -> field.family() == family).toList();
  }

  /** The reject link of a stage that reads this one. */
  Port rejectedBy(String stage) {
    return new Port(
        stage + ".rejects",
        concat(fields.stream().filter(field -> !EXPLANATION.contains(field)).toList(), EXPLANATION),
        mostRows);
  }

  /** A link that has no more rows than this one. */
  Port into(String link, List<Field> columns) {
    return new Port(link, columns, mostRows);
  }

  /** The columns that can be keys. Every link has one. */
  List<Field> definite() {
    return fields.stream().filter(field -> field.family() != Family.ROUNDED).toList();
  }

  static List<Field> concat(List<Field> first, List<Field> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  static List<String> names(List<Field> fields) {
    return fields.stream().map(Field::name).toList();
  }
}
