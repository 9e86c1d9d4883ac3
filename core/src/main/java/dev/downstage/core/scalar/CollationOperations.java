package dev.downstage.core.scalar;

import java.text.Collator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** The order of text in a language. No database is sure to agree with it, so none has a form. */
public final class CollationOperations {
  /**
   * Text, a language tag, and whether to ignore case. Gives bytes that are equal and ordered as the
   * text is in that language.
   */
  public static final Operation KEY =
      Operation.of("comparing text by a locale", CollationOperations::key);

  /** A collator locks itself while it works, so threads do not share one. */
  private static final ThreadLocal<Map<String, Collator>> COLLATORS =
      ThreadLocal.withInitial(HashMap::new);

  private CollationOperations() {}

  private static byte[] key(Operands in) {
    Collator collator = COLLATORS.get().computeIfAbsent(in.text(1), CollationOperations::collator);
    collator.setStrength((Boolean) in.get(2) ? Collator.SECONDARY : Collator.TERTIARY);
    return collator.getCollationKey(in.text(0)).toByteArray();
  }

  private static Collator collator(String tag) {
    Collator collator = Collator.getInstance(Locale.forLanguageTag(tag));
    collator.setDecomposition(Collator.CANONICAL_DECOMPOSITION);
    return collator;
  }
}
