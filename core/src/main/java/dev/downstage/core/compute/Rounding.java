package dev.downstage.core.compute;

import dev.downstage.core.scalar.CastOperations;
import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.NumberOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.scalar.TextOperations;
import dev.downstage.core.type.TextGrammar;
import dev.downstage.core.type.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** Converts to an integer or a decimal, rounding in a direction that the flow chose. */
public final class Rounding {
  /** Named as in DataStage. */
  public enum Mode {
    CEIL(RoundingMode.CEILING),
    FLOOR(RoundingMode.FLOOR),
    ROUND_INF(RoundingMode.HALF_UP),
    TRUNC_ZERO(RoundingMode.DOWN);

    private final RoundingMode standard;

    Mode(RoundingMode standard) {
      this.standard = standard;
    }
  }

  private final Computation row;
  private final Conversions conversions;
  private final Mode mode;

  public Rounding(Computation row, Mode mode) {
    this.row = row;
    this.conversions = new Conversions(row);
    this.mode = mode;
  }

  /** A number, or text that spells one. */
  public Scalar assign(Scalar value, Type.Decimal type) {
    if (mode == Mode.ROUND_INF) {
      return conversions.assign(value, type);
    }
    Scalar source = row.share(value);
    if (source.type().isApproximate()) {
      return row.requireResult(
          source,
          row.apply(
              CastOperations.DOUBLE_TO_DECIMAL_BY_MODE,
              type,
              source,
              Scalars.text(mode.standard.name())),
          ErrorCode.OUT_OF_RANGE,
          "the value does not fit " + type);
    }
    boolean spelled =
        source.type().is(Type.Kind.TEXT) || source.type().is(Type.Kind.UNDECLARED_DECIMAL);
    return conversions.assign(
        spelled
            ? fromText(row.share(conversions.text(source)), type)
            : toPlaces(conversions.number(source), type.scale()),
        type);
  }

  /** An integer or a decimal, with no more than so many places. */
  public Scalar toPlaces(Scalar exact, int places) {
    Type.Exact from = Scalars.digits(exact);
    if (mode == Mode.ROUND_INF || from.scale() <= places) {
      return conversions.round(exact, places);
    }
    Scalar source = row.share(exact);
    Scalar cut =
        row.share(
            row.apply(
                NumberOperations.TRUNCATE,
                Type.Decimal.inferred(from.wholeDigits(), places),
                source));
    return stepped(
        cut,
        Scalars.test(LogicOperations.GREATER, source, cut),
        Scalars.test(LogicOperations.LESS, source, cut));
  }

  /** The text is cut before it is read, since it may have more places than any decimal. */
  private Scalar fromText(Scalar text, Type.Decimal type) {
    Scalar negative = row.share(matches(text, " *-.*"));
    Scalar digits =
        Scalars.only(
            matches(text, TextGrammar.of(type).pattern()),
            row.apply(TextOperations.TRIM_BOTH, Type.STRING, text, Scalars.text(" +-")));
    Scalar kept =
        row.apply(
            TextOperations.EXTRACT,
            Type.STRING,
            Scalars.concatenate(
                List.of(Scalars.choose(negative, Scalars.text("-0"), Scalars.text("0")), digits)),
            Scalars.text("(-?[0-9]+(?:[.][0-9]{0," + type.scale() + "})?)[0-9]*"));
    Scalar cut = conversions.parse(text, kept, type, "the text is not a valid " + type);
    Scalar inexact = Scalars.not(matches(text, TextGrammar.withinPlaces(type.scale())));
    return stepped(
        cut, Scalars.and(inexact, Scalars.not(negative)), Scalars.and(inexact, negative));
  }

  private Scalar matches(Scalar text, String pattern) {
    return row.apply(TextOperations.MATCHES, Type.BOOLEAN, text, Scalars.text(pattern));
  }

  /**
   * Moves a number that was cut toward zero by its last place, if the mode wants the other side.
   */
  private Scalar stepped(Scalar cut, Scalar wasAbove, Scalar wasBelow) {
    if (mode == Mode.TRUNC_ZERO) {
      return cut;
    }
    int places = ((Type.Exact) cut.type()).scale();
    Type type = Type.Decimal.inferred(0, places);
    Scalar step =
        Scalars.choose(
            mode == Mode.CEIL ? wasAbove : wasBelow,
            new Scalar.Constant(type, BigDecimal.valueOf(mode == Mode.CEIL ? 1 : -1, places)),
            new Scalar.Constant(type, BigDecimal.valueOf(0, places)));
    return new Arithmetic(row).add(cut, step);
  }
}
