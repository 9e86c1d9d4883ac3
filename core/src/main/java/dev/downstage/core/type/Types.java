package dev.downstage.core.type;

import java.util.Optional;

/** Which type holds the values of two others. */
public final class Types {
  private Types() {}

  /** The narrowest type that both convert to, if they are of one family. */
  public static Optional<Type> common(Type left, Type right) {
    if (left.equals(right) || right.is(Type.Kind.NULL)) {
      return Optional.of(left);
    }
    if (left.is(Type.Kind.NULL)) {
      return Optional.of(right);
    }
    if (left.isNumber() && right.isNumber()) {
      return Optional.of(commonNumber(left, right));
    }
    if (left instanceof Type.Chars first && right instanceof Type.Chars second) {
      return Optional.of(
          new Type.Chars(
              Math.max(first.length(), second.length()), first.padded() && second.padded()));
    }
    if (left.is(Type.Kind.TEXT) && right.is(Type.Kind.TEXT)) {
      return Optional.of(Type.STRING);
    }
    if (left.is(Type.Kind.TIME) && right.is(Type.Kind.TIME)) {
      return Optional.of(Type.TIME);
    }
    if (hasDate(left) && hasDate(right)) {
      boolean zoned = left.is(Type.Kind.TIMESTAMPTZ) || right.is(Type.Kind.TIMESTAMPTZ);
      return Optional.of(zoned ? Type.TIMESTAMPTZ : Type.TIMESTAMP);
    }
    return Optional.empty();
  }

  public static boolean hasDate(Type type) {
    return type.is(Type.Kind.DATE) || type.isTimestamp();
  }

  private static Type commonNumber(Type left, Type right) {
    if (left instanceof Type.Int first && right instanceof Type.Int second) {
      return new Type.Int(Math.max(first.bits(), second.bits()));
    }
    if (left instanceof Type.Exact first && right instanceof Type.Exact second) {
      return Type.Decimal.inferred(
          Math.max(first.wholeDigits(), second.wholeDigits()),
          Math.max(first.scale(), second.scale()));
    }
    return left.isApproximate() || right.isApproximate() ? Type.DOUBLE : Type.UNDECLARED_DECIMAL;
  }
}
