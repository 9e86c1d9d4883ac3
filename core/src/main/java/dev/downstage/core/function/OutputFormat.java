package dev.downstage.core.function;

import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.scalar.TextOperations;
import dev.downstage.core.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** BASIC's format for Fmt: width, fill, justification, places, editing and mask, in that order. */
final class OutputFormat {
  private static final int LONGEST = 255;
  private static final Pattern FORMAT =
      Pattern.compile(
          "(?:(?<width>[1-9][0-9]{0,3})(?<fill>'.'|[^0-9A-Za-z#%'])?(?=[LR]))?(?<side>[LR])?"
              + "(?<places>[0-9])?(?<editing>[$,]*+)(?<mask>[^0-9A-Za-z]*[#%*][^A-Za-z]*)?");
  private static final Pattern SLOTS = Pattern.compile("([#%*])([0-9]{1,4}|\\1*+)|[^#%*0-9]+");

  /** So many places for the text's characters, or if there are none, a literal. */
  private record Piece(String text, int places) {}

  private OutputFormat() {}

  static Scalar format(Texts texts) {
    Arguments in = texts.in();
    String written = in.constantText(1);
    Matcher format = FORMAT.matcher(written);
    if (written.length() > LONGEST || !format.matches()) {
      throw unsupported(in);
    }
    boolean right = "R".equals(format.group("side"));
    String editing = format.group("editing");
    if (format.group("places") == null && !editing.isEmpty()) {
      throw unsupported(in);
    }
    Scalar text =
        format.group("places") == null
            ? texts.text(0)
            : number(texts, Integer.parseInt(format.group("places")), editing);
    if (format.group("mask") != null) {
      text = mask(texts, text, pieces(in, format.group("mask")), right);
    }
    if (format.group("width") == null) {
      return Scalars.retype(text, Type.STRING);
    }
    int width = Integer.parseInt(format.group("width"));
    String fill = Objects.requireNonNullElse(format.group("fill"), " ").replaceFirst("'(.)'", "$1");
    Scalar fitting = in.conversions().assign(text, new Type.Chars(width, false));
    return fill(texts, fitting, new Piece(fill, width), right);
  }

  private static Problem unsupported(Arguments in) {
    return in.problem(1, "this format is not supported", "write it like 10R, 12*R2$, or R##-##-##");
  }

  private static Scalar number(Texts texts, int places, String editing) {
    Arguments in = texts.in();
    Scalar number = texts.share(in.as(0, Type.Decimal.inferred(Type.MOST_DIGITS - places, places)));
    Scalar digits = texts.translate(in.conversions().text(number), "-", "");
    if (editing.contains(",")) {
      // Reversed, the groups of three start at the point. None may end at the first digit.
      Scalar whole = texts.apply(TextOperations.FIELD, digits, Scalars.text("."), Texts.ONE);
      Scalar grouped = texts.rewrite(texts.apply(TextOperations.REVERSE, whole), "(...)", "\\1,");
      digits =
          Texts.join(
              texts.apply(
                  TextOperations.TRIM_START,
                  texts.apply(TextOperations.REVERSE, grouped),
                  Scalars.text(",")),
              texts.after(digits, texts.length(whole)));
    }
    return texts.share(
        Texts.join(
            Scalars.text(editing.contains("$") ? "$" : ""),
            Scalars.choose(Texts.greater(Texts.ZERO, number), Scalars.text("-"), Texts.EMPTY),
            digits));
  }

  private static List<Piece> pieces(Arguments in, String mask) {
    List<Piece> pieces = new ArrayList<>();
    Matcher slots = SLOTS.matcher(mask);
    for (int at = 0; at < mask.length(); at = slots.end()) {
      if (!slots.region(at, mask.length()).lookingAt() || slots.group().matches(".0+")) {
        throw unsupported(in);
      }
      pieces.add(
          slots.group(1) == null
              ? new Piece(slots.group(), 0)
              : new Piece(
                  slots.group(1).replace('#', ' ').replace('%', '0'),
                  slots.group(2).matches("[0-9]+")
                      ? Integer.parseInt(slots.group(2))
                      : slots.group().length()));
    }
    return pieces;
  }

  private static Scalar mask(Texts texts, Scalar text, List<Piece> pieces, boolean right) {
    String blank =
        pieces.stream()
            .map(piece -> piece.text().repeat(piece.places()))
            .collect(Collectors.joining());
    Scalar unused =
        texts.in().clamp(texts.minus(Scalars.whole(blank.length()), texts.length(text)), 0);
    Scalar filled =
        texts.share(
            right
                ? texts.right(
                    Texts.join(texts.left(Scalars.text(blank), unused), text),
                    Scalars.whole(blank.length()))
                : Texts.join(text, texts.right(Scalars.text(blank), unused)));
    List<Scalar> result = new ArrayList<>();
    int start = 1;
    for (Piece piece : pieces) {
      result.add(
          piece.places() == 0
              ? Scalars.text(piece.text())
              : texts.apply(
                  TextOperations.SUBSTRING,
                  filled,
                  Scalars.whole(start),
                  Scalars.whole(piece.places())));
      start += piece.places();
    }
    return Scalars.concatenate(result);
  }

  private static Scalar fill(Texts texts, Scalar text, Piece field, boolean right) {
    Scalar blank = Scalars.text(field.text().repeat(field.places()));
    Scalar width = Scalars.whole(field.places());
    return right
        ? texts.right(Texts.join(blank, text), width)
        : texts.left(Texts.join(text, blank), width);
  }
}
