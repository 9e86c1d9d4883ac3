package dev.downstage.core.function;

import dev.downstage.core.compute.Conversions;
import dev.downstage.core.compute.ErrorCode;
import dev.downstage.core.scalar.CodePointOperations;
import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.scalar.TextOperations;
import dev.downstage.core.type.Type;
import java.util.List;

/** Between text, the codes of its characters, and bytes. */
final class CodePointFunctions {
  static final List<Definition> ALL =
      List.of(
          Definition.of(
              "Char(code, [allow8bits])",
              "The ASCII character, or the Latin-1 one if the second argument is true. Any other"
                  + " code is a row error, and so is 0 unless it is a constant.",
              "Char(65)",
              in -> character(in, allowsEightBits(in) ? 255 : 127)),
          Definition.of(
              "UniChar(code)",
              "The character with that code point. As for Char, 0 must be a constant.",
              "UniChar(233)",
              in -> character(in, Character.MAX_CODE_POINT)),
          Definition.of(
              "Seq(text)",
              "The code point of the first character, or 0 if there is none.",
              "Seq('A')",
              in -> code(in, in.text(0))),
          Definition.of(
              "UniSeq(text)", "The same as Seq.", "UniSeq('é')", in -> code(in, in.text(0))),
          Definition.of(
              "SeqAt(text, offset)",
              "The code point at an offset, counted from 0; or 0 if there is none.",
              "SeqAt('ABC', 1)",
              CodePointFunctions::codeAt),
          Definition.of(
              "RawNumAt(binary, offset)",
              "The byte at an offset, counted from 0; or 0 if there is none.",
              "RawNumAt(StringToRaw('é'), 1)",
              in ->
                  in.apply(
                      CodePointOperations.BYTE_AT, Type.INT32, in.as(0, Type.BINARY), offset(in))),
          Definition.of(
              "StringToRaw(text)",
              "The bytes of the text in UTF-8.",
              "StringToRaw('é')",
              in -> in.apply(CodePointOperations.ENCODE, Type.BINARY, in.text(0))),
          Definition.of(
              "RawToString(binary)",
              "The text that the bytes spell in UTF-8. Other bytes, or a zero byte, are a row"
                  + " error.",
              "RawToString(StringToRaw('é'))",
              CodePointFunctions::decode),
          Definition.of(
              "StringToUString(text, [map])",
              "The text, since all text is Unicode. The only map is `UTF-8`.",
              "StringToUString('é')",
              CodePointFunctions::same),
          Definition.of(
              "UStringToString(text, [map])",
              "The same as StringToUString.",
              "UStringToString('é')",
              CodePointFunctions::same));

  private CodePointFunctions() {}

  private static boolean allowsEightBits(Arguments in) {
    return in.has(1)
        && List.of("true", "1").contains(in.option(1, List.of("true", "false", "1", "0")));
  }

  /**
   * Not every database holds U+0000. A constant can be kept from those when the flow is planned.
   */
  private static Scalar character(Arguments in, int highest) {
    Scalar given = in.whole(0);
    Scalar lowest = Scalars.whole(given instanceof Scalar.Constant ? 0 : 1);
    Scalar code =
        in.conversions()
            .checked(
                given,
                value ->
                    Scalars.and(
                        Conversions.between(value, lowest, Scalars.whole(highest)),
                        highest < Character.MIN_SURROGATE
                            ? Scalars.TRUE
                            : Scalars.not(isSurrogate(value))),
                ErrorCode.INVALID_VALUE,
                "there is no character with this code");
    return in.apply(CodePointOperations.CHARACTER, Type.STRING, Conversions.cast(code, Type.INT32));
  }

  private static Scalar isSurrogate(Scalar code) {
    return Conversions.between(
        code, Scalars.whole(Character.MIN_SURROGATE), Scalars.whole(Character.MAX_SURROGATE));
  }

  private static Scalar code(Arguments in, Scalar text) {
    return in.apply(CodePointOperations.FIRST_CODE, Type.INT32, text);
  }

  private static Scalar codeAt(Arguments in) {
    Scalar text = in.text(0);
    Scalar position =
        Conversions.cast(in.arithmetic().add(offset(in), Scalars.whole(1)), Type.INT32);
    return code(
        in, in.apply(TextOperations.SUBSTRING, Type.STRING, text, position, Scalars.whole(1)));
  }

  /** Nothing stands before the start, just as nothing stands past the end. */
  private static Scalar offset(Arguments in) {
    Scalar offset = in.row().share(in.count(1, -1));
    return Scalars.choose(
        Scalars.test(LogicOperations.LESS, offset, Scalars.whole(0)),
        Scalars.whole(Arguments.LARGEST_COUNT),
        offset);
  }

  private static Scalar decode(Arguments in) {
    Scalar bytes = in.row().share(in.as(0, Type.BINARY));
    return in.row()
        .requireResult(
            bytes,
            in.apply(CodePointOperations.DECODE, Type.STRING, bytes),
            ErrorCode.INVALID_VALUE,
            "the bytes are not text in UTF-8");
  }

  private static Scalar same(Arguments in) {
    if (in.has(1)) {
      in.option(1, List.of("utf-8", "utf8"));
    }
    return in.text(0);
  }
}
