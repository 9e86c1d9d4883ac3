package dev.downstage.conformance.generator;

import dev.downstage.core.type.Type;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Types whose values can be compared with each other, and can share a column of a funnel. */
enum Family {
  INTEGER(Type.INT32, "0", "1", "2", "3", "(-1)"),
  DECIMAL(new Type.Decimal(6, 2), "0.0", "1.5", "0.125", "(-2.25)"),
  REAL(Type.DOUBLE, "AsDouble(0)", "AsDouble(1)", "AsDouble(0.1)"),
  TEXT(Type.STRING, "'a'", "'B'", "''", "'1'", "' '", "'é'"),
  DATE(Type.DATE, "StringToDate('2000-01-01')", "StringToDate('2024-02-29')"),
  TIME(Type.TIME, "StringToTime('00:00:00')", "StringToTime('12:30:15')"),
  TIMESTAMP(Type.TIMESTAMP, "StringToTimestamp('2000-01-01 00:00:00')"),
  BINARY(Type.BINARY, "SetNull()"),
  BOOLEAN(Type.BOOLEAN, "True", "False"),
  /** A double that sites may round differently, so that nothing may be decided by it. */
  ROUNDED(Type.DOUBLE, "AsDouble(2)");

  /** Those whose values are the same at every site. */
  static final List<Family> DEFINITE =
      Stream.of(values()).filter(family -> family != ROUNDED).toList();

  // Both are immutable, which Error Prone cannot tell from their interfaces.
  @SuppressWarnings("ImmutableEnumChecker")
  final Type typical;

  @SuppressWarnings("ImmutableEnumChecker")
  final List<String> constants;

  Family(Type typical, String... constants) {
    this.typical = typical;
    this.constants = List.of(constants);
  }

  /** The family of a function's result. A bare NULL has none. */
  static Optional<Family> ofResult(Type type) {
    return switch (type.kind()) {
      case INTEGER -> Optional.of(INTEGER);
      case DECIMAL, UNDECLARED_DECIMAL -> Optional.of(DECIMAL);
      case FLOAT, DOUBLE -> Optional.of(ROUNDED);
      case TEXT -> Optional.of(TEXT);
      case DATE -> Optional.of(DATE);
      case TIME -> Optional.of(TIME);
      case TIMESTAMP, TIMESTAMPTZ -> Optional.of(TIMESTAMP);
      case BINARY -> Optional.of(BINARY);
      case BOOLEAN -> Optional.of(BOOLEAN);
      case NULL -> Optional.empty();
    };
  }

  /** A type that holds nearly any value of the family. */
  String widest() {
    return (this == INTEGER ? Type.INT64 : this == DECIMAL ? Type.DEFAULT_DECIMAL : typical)
        .toString();
  }

  /** Stands, in a form, for any expression of this family. */
  String operand() {
    return "{" + name() + "}";
  }
}
