package dev.downstage.runtime.plain;

import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.type.TextGrammar;
import dev.downstage.core.type.Type;
import dev.downstage.core.type.Values;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Holds what a driver or a store gives to the type that it promised. Nothing is rounded or cut. */
final class OutsideValues {
  private OutsideValues() {}

  static @Nullable Object require(@Nullable Object given, StoredColumn column) throws SQLException {
    Object value = given == null ? null : fitted(given, column.type());
    if (value == null && (given != null || !column.nullable())) {
      String shown = Values.printable(String.valueOf(given));
      throw new SQLException(
          "column "
              + Names.cite(column.name())
              + " is "
              + column.type()
              + (column.nullable() ? "" : " not null")
              + ", but has the value "
              + shown.substring(0, Math.min(shown.length(), 80)));
    }
    return value;
  }

  private static @Nullable Object fitted(Object value, Type type) {
    return switch (type.kind()) {
      case BOOLEAN ->
          value instanceof Boolean
              ? value
              : Map.<String, Object>of("0", false, "1", true).get(value.toString());
      case INTEGER, DECIMAL ->
          exact(value)
              .map(number -> TextGrammar.fit(number, (Type.Exact) type))
              .filter(number -> Values.decimal(number).compareTo(exact(value).orElseThrow()) == 0)
              .orElse(null);
      case UNDECLARED_DECIMAL ->
          exact(value).map(number -> number.setScale(Math.max(0, number.scale()))).orElse(null);
      case FLOAT, DOUBLE -> value instanceof Number number ? (Object) number.doubleValue() : null;
      case TEXT, NULL -> value instanceof String text ? text(text, type) : null;
      case BINARY -> value instanceof byte[] ? value : null;
      case DATE -> value instanceof LocalDate ? value : null;
      case TIME ->
          value instanceof LocalTime time && time.truncatedTo(ChronoUnit.MICROS).equals(time)
              ? value
              : null;
      case TIMESTAMP, TIMESTAMPTZ ->
          value instanceof LocalDateTime moment
                  && moment.truncatedTo(ChronoUnit.MICROS).equals(moment)
              ? value
              : null;
    };
  }

  private static Optional<BigDecimal> exact(Object value) {
    return value instanceof Number number && Double.isFinite(number.doubleValue())
        ? Optional.of(
            number instanceof BigDecimal decimal ? decimal : new BigDecimal(number.toString()))
        : Optional.empty();
  }

  private static @Nullable String text(String text, Type type) {
    Type.Chars chars = type instanceof Type.Chars declared ? declared : Type.STRING;
    int end = text.length();
    while (chars.padded() && end > 0 && text.charAt(end - 1) == ' ') {
      end--;
    }
    return text.codePointCount(0, end) <= chars.length() ? text.substring(0, end) : null;
  }
}
