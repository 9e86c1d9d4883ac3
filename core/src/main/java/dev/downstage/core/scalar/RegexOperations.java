package dev.downstage.core.scalar;

import dev.downstage.core.regex.Regex;
import java.util.Optional;

/** Operations on a text and a user's pattern, which but for {@link #IS_VALID} is a valid one. */
public final class RegexOperations {
  public static final Operation IS_VALID =
      Operation.of(
          "a regular expression that is not a constant", in -> Regex.fault(in.text(0)).isEmpty());

  public static final Operation MATCH =
      Operation.of("RegexMatch", in -> Regex.of(in.text(1)).matches(in.text(0)));

  public static final Operation SEARCH =
      Operation.of("RegexSearch", in -> (long) Regex.of(in.text(1)).search(in.text(0)));

  /** The third operand is plain text. */
  public static final Operation REPLACE =
      Operation.of("RegexReplace", in -> Regex.of(in.text(1)).replace(in.text(0), in.text(2)));

  private RegexOperations() {}

  /** The call's pattern as databases must be given it, if they would then agree with Java. */
  public static Optional<String> sharedPattern(Scalar.Call call) {
    return Scalars.valueOf(call.operands().get(1))
        .map(pattern -> Regex.of((String) pattern))
        .flatMap(call.operation().equals(REPLACE) ? Regex::forReplacing : Regex::forFinding);
  }
}
