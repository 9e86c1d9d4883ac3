package dev.downstage.core.scalar;

import static dev.downstage.core.scalar.Operation.Trait.MAKES_NULLS;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Between text, its code points and its bytes in UTF-8. */
public final class CodePointOperations {
  /** The character of a code point that is no surrogate. Only a constant can be 0. */
  public static final Operation CHARACTER =
      Operation.of("UniChar", in -> Character.toString(in.small(0)));

  /** The first code point, or 0 if the text is empty. */
  public static final Operation FIRST_CODE =
      Operation.of("UniSeq", in -> (long) in.text(0).codePoints().findFirst().orElse(0));

  /** The byte at an offset that is not negative, or 0 past the end. */
  public static final Operation BYTE_AT = Operation.of("RawNumAt", CodePointOperations::byteAt);

  public static final Operation ENCODE =
      Operation.of("StringToRaw", in -> in.text(0).getBytes(StandardCharsets.UTF_8));

  /** NULL unless the bytes are UTF-8 and none is zero, which not every database holds in text. */
  public static final Operation DECODE =
      Operation.of("RawToString", CodePointOperations::decode, MAKES_NULLS);

  private CodePointOperations() {}

  private static Object byteAt(Operands in) {
    byte[] bytes = (byte[]) in.get(0);
    return in.small(1) < bytes.length ? Byte.toUnsignedLong(bytes[in.small(1)]) : 0L;
  }

  private static @Nullable Object decode(Operands in) {
    byte[] bytes = (byte[]) in.get(0);
    String text = new String(bytes, StandardCharsets.UTF_8);
    boolean intact = Arrays.equals(bytes, text.getBytes(StandardCharsets.UTF_8));
    return intact && text.indexOf('\0') < 0 ? text : null;
  }
}
