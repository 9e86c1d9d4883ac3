package dev.downstage.core.stage.load;

import dev.downstage.core.algebra.Lookups;
import dev.downstage.core.catalog.FileFormat;
import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.compute.Computation;
import dev.downstage.core.compute.Conversions;
import dev.downstage.core.compute.ErrorCode;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Span;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.link.Field;
import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.scalar.TextOperations;
import dev.downstage.core.sink.Change;
import dev.downstage.core.stage.check.Checking;
import dev.downstage.core.type.Type;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Holds the values of a fixed-width file to their widths. */
record FixedWidths(Checking checking, FileFormat format, Span span) {
  /** The file's columns, of the types that the flow has for them. */
  List<StoredColumn> columns(List<Field> fields) {
    format
        .widths()
        .forEach(
            (name, width) -> {
              String longest =
                  Stream.of(
                          format.lines().header() ? name : "",
                          format.fields().nullText().orElse(""))
                      .max(Comparator.comparing(TextOperations::length))
                      .orElseThrow();
              if (TextOperations.length(longest) > width) {
                throw new Problem(
                    span,
                    Names.cite(longest) + " does not fit the width of column " + Names.cite(name));
              }
            });
    return format.widths().keySet().stream()
        .map(
            name ->
                StoredColumn.plain(
                    name,
                    Names.find(new Text(name, span), fields, Field::name)
                        .map(field -> field.column().type())
                        .orElse(Type.STRING)))
        .toList();
  }

  /**
   * The value as text of just its column's width. A number is at the right, and anything else at
   * the left.
   */
  Change.Pair pad(StoredColumn column, Field field) {
    int width = Lookups.get(format.widths(), column.name());
    Field padded =
        checking.convert(
            Computation.Subject.column(column.name(), span),
            field,
            Scalars.TRUE,
            false,
            () -> {
              Computation row = checking.work().row();
              Conversions conversions = checking.work().conversions();
              Scalar text =
                  row.share(
                      Scalars.retype(
                          conversions.assign(
                              conversions.text(field.value()), new Type.Chars(width, false)),
                          Type.STRING));
              Scalar oneLine =
                  Scalars.call(
                      TextOperations.TRANSLATE,
                      Type.STRING,
                      text,
                      Scalars.text("\r\n"),
                      Scalars.text("  "));
              row.fail(
                  Scalars.test(LogicOperations.NOT_EQUAL, text, oneLine),
                  ErrorCode.INVALID_VALUE,
                  "fixed-width text cannot hold a line end",
                  Optional.of(text));
              Scalar shown =
                  Scalars.coalesce(text, Scalars.text(format.fields().nullText().orElse("")));
              Scalar spaces =
                  Scalars.call(
                      TextOperations.REPEAT, Type.STRING, Scalars.text(" "), Scalars.whole(width));
              return column.type().isNumber()
                  ? Scalars.call(
                      TextOperations.RIGHT,
                      Type.STRING,
                      Scalars.concatenate(List.of(spaces, shown)),
                      Scalars.whole(width))
                  : Scalars.call(
                      TextOperations.SUBSTRING,
                      Type.STRING,
                      Scalars.concatenate(List.of(shown, spaces)),
                      Scalars.whole(1),
                      Scalars.whole(width));
            });
    return new Change.Pair(column, padded.column());
  }
}
