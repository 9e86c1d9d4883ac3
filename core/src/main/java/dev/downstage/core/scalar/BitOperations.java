package dev.downstage.core.scalar;

/** Operations on the 64 bits of an int64, in two's complement. */
public final class BitOperations {
  public static final Operation AND = Operation.of("BitAnd", in -> in.whole(0) & in.whole(1));
  public static final Operation OR = Operation.of("BitOr", in -> in.whole(0) | in.whole(1));
  public static final Operation EXCLUSIVE_OR =
      Operation.of("BitXOr", in -> in.whole(0) ^ in.whole(1));

  /** The binary digits of a number that is not negative, without leading zeros. */
  public static final Operation TO_DIGITS =
      Operation.of("BitExpand", in -> Long.toBinaryString(in.whole(0)));

  /** The number that exactly 64 binary digits spell, the first of which is 0. */
  public static final Operation FROM_DIGITS =
      Operation.of("BitCompress", in -> Long.parseLong(in.text(0), 2));

  private BitOperations() {}
}
