package dev.downstage.core.compute;

import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.scalar.Operation;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.scalar.TextOperations;
import dev.downstage.core.scalar.TimeOperations;
import dev.downstage.core.type.TimeFormat;
import dev.downstage.core.type.Type;
import java.time.LocalDate;
import java.util.List;

/**
 * Writes dates and times by a format. A dialect knows only plain tokens, so a format with options
 * is put together from those with operations on text.
 */
public final class TimeWriter {
  private final Computation row;
  private final Scalar moment;

  private TimeWriter(Computation row, Scalar moment) {
    this.row = row;
    this.moment = row.share(moment);
  }

  /** A date, a time or a timestamp, by a format that {@link FormattedTimes#format} accepts. */
  public static Scalar write(Computation row, Scalar value, String written) {
    TimeWriter writer =
        new TimeWriter(
            row,
            value.type().is(Type.Kind.TIME)
                ? row.apply(
                    TimeOperations.AT_TIME,
                    Type.TIMESTAMP,
                    new Scalar.Constant(Type.DATE, LocalDate.EPOCH),
                    value)
                : Conversions.cast(new Dates(row).inCalendar(value), Type.TIMESTAMP));
    TimeFormat format = TimeFormat.parse(written);
    return format.tokens().allMatch(TimeFormat.Token::isPlain)
        ? writer.plain(written)
        : Scalars.concatenate(format.parts().stream().map(writer::part).toList());
  }

  private Scalar plain(String format) {
    return text(TimeOperations.FORMAT, moment, Scalars.text(format));
  }

  private Scalar part(TimeFormat.Part part) {
    if (!(part instanceof TimeFormat.Token token)) {
      return Scalars.text(((TimeFormat.Literal) part).text());
    }
    Scalar whole = plain(token.unit().spelling());
    Scalar text =
        token.unit() == TimeFormat.Unit.FRACTION
            ? text(TextOperations.SUBSTRING, whole, Scalars.whole(1), Scalars.whole(token.width()))
            : whole;
    return justified(styled(text, token), token.field());
  }

  private Scalar styled(Scalar text, TimeFormat.Token token) {
    // Names are ASCII, so changing their case needs no collation.
    String upper = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    return switch (token.style()) {
      case PLAIN -> token.width() == 0 && !token.unit().isName() ? withoutZeros(text) : text;
      case NO_LEADING_ZEROS -> withoutZeros(text);
      case UPPER_CASE -> translate(text, Names.fold(upper), upper);
      case LOWER_CASE -> translate(text, upper, Names.fold(upper));
      case SUNDAY_FIRST -> translate(text, "1234567", "2345671");
    };
  }

  private Scalar withoutZeros(Scalar digits) {
    Scalar rest = text(TextOperations.EXTRACT, digits, Scalars.text("0*([0-9]+)"));
    return digits.nullable() ? rest : rest.present();
  }

  private Scalar translate(Scalar text, String from, String to) {
    return text(TextOperations.TRANSLATE, text, Scalars.text(from), Scalars.text(to));
  }

  /** A name that is wider than its field is not cut. */
  private Scalar justified(Scalar text, int field) {
    if (field == 0) {
      return text;
    }
    Scalar name = row.share(text);
    int width = Math.abs(field);
    Scalar next =
        new Arithmetic(row)
            .add(row.apply(TextOperations.LENGTH, Type.INT32, name), Scalars.whole(1));
    Scalar spaces =
        text(
            TextOperations.SUBSTRING,
            Scalars.text(" ".repeat(width)),
            Conversions.cast(next, Type.INT32),
            Scalars.whole(width));
    return Scalars.concatenate(field < 0 ? List.of(name, spaces) : List.of(spaces, name));
  }

  private Scalar text(Operation operation, Scalar... operands) {
    return row.apply(operation, Type.STRING, operands);
  }
}
