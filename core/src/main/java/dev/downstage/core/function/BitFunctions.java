package dev.downstage.core.function;

import dev.downstage.core.compute.Conversions;
import dev.downstage.core.compute.ErrorCode;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.scalar.BitOperations;
import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.Operation;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.scalar.TextOperations;
import dev.downstage.core.type.Type;
import java.util.List;

/** The bits of an int64. DataStage's values from 2 to the 63 up do not fit one. */
final class BitFunctions {
  static final List<Definition> ALL =
      List.of(
          Definition.of(
              "BitAnd(first, second)",
              "The bits that are set in both, in two's complement.",
              "BitAnd(12, 10)",
              in -> bitwise(in, BitOperations.AND)),
          Definition.of(
              "BitOr(first, second)",
              "The bits that are set in either.",
              "BitOr(12, 10)",
              in -> bitwise(in, BitOperations.OR)),
          Definition.of(
              "BitXOr(first, second)",
              "The bits that are set in just one.",
              "BitXOr(12, 10)",
              in -> bitwise(in, BitOperations.EXCLUSIVE_OR)),
          Definition.of(
              "BitExpand(integer)",
              "The binary digits, with no leading zero. A negative number is a row error.",
              "BitExpand(12)",
              BitFunctions::expand),
          Definition.of(
              "BitCompress(digits)",
              "The int64 that binary digits spell.",
              "BitCompress('01100')",
              BitFunctions::compress),
          Definition.of(
              "SetBit(integer, bits, state)",
              "Sets the listed bits, or clears them if the state is 0. The list is a constant, and"
                  + " 1 is the lowest bit.",
              "SetBit(8, '1, 3', 1)",
              BitFunctions::set));

  private BitFunctions() {}

  private static Scalar bits(Arguments in, int index) {
    return Conversions.cast(in.whole(index), Type.INT64);
  }

  private static Scalar bitwise(Arguments in, Operation operation) {
    return in.apply(operation, Type.INT64, bits(in, 0), bits(in, 1));
  }

  private static Scalar expand(Arguments in) {
    Scalar number =
        in.conversions()
            .checked(
                bits(in, 0),
                value -> Scalars.test(LogicOperations.AT_LEAST, value, Scalars.whole(0)),
                ErrorCode.INVALID_VALUE,
                "BitExpand is not defined for a negative number");
    return in.apply(BitOperations.TO_DIGITS, Type.STRING, number);
  }

  private static Scalar compress(Arguments in) {
    Scalar digits =
        matching(in, in.text(0), "[01]+", ErrorCode.INVALID_VALUE, "the text is not binary digits");
    Scalar fitting =
        matching(
            in, digits, "0*[01]{1,63}", ErrorCode.OUT_OF_RANGE, "the value does not fit int64");
    Scalar padded = Scalars.concatenate(List.of(Scalars.text("0".repeat(Long.SIZE)), fitting));
    return in.apply(
        BitOperations.FROM_DIGITS,
        Type.INT64,
        in.apply(TextOperations.RIGHT, Type.STRING, padded, Scalars.whole(Long.SIZE)));
  }

  private static Scalar matching(
      Arguments in, Scalar text, String pattern, ErrorCode code, String reason) {
    return in.conversions()
        .checked(
            text,
            value -> in.apply(TextOperations.MATCHES, Type.BOOLEAN, value, Scalars.text(pattern)),
            code,
            reason);
  }

  private static Scalar set(Arguments in) {
    Scalar number = in.row().share(bits(in, 0));
    long mask = 0;
    for (String bit : in.constantText(1).split(",", -1)) {
      if (!bit.strip().matches("[1-9]|[1-5][0-9]|6[0-3]")) {
        throw in.problem(
            1,
            Names.cite(bit.strip()) + " is not a bit from 1 to 63",
            "write the list like \"1, 3\"");
      }
      mask |= 1L << (Integer.parseInt(bit.strip()) - 1);
    }
    Scalar state = in.row().share(in.conversions().condition(in.number(2)));
    return Scalars.choose(
        List.of(
            new Scalar.When(
                state, in.apply(BitOperations.OR, Type.INT64, number, Scalars.whole(mask))),
            new Scalar.When(
                Scalars.not(state),
                in.apply(BitOperations.AND, Type.INT64, number, Scalars.whole(~mask)))),
        state.nullable() ? Scalars.nullOf(Type.INT64) : number);
  }
}
