package dev.downstage.core.function;

import dev.downstage.core.regex.Regex;
import dev.downstage.core.scalar.RegexOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.type.Type;
import java.util.List;
import java.util.Optional;

/** Users' regular expressions. */
final class RegexFunctions {
  static final List<Definition> ALL =
      List.of(
          Texts.define(
              "RegexMatch(text, pattern)",
              "1 if the whole text matches the [regular expression](text.md#regular-expressions),"
                  + " else 0.",
              "RegexMatch('AB-12', '[A-Z]+-\\d+')",
              texts ->
                  texts.flag(
                      texts
                          .in()
                          .apply(
                              RegexOperations.MATCH, Type.BOOLEAN, texts.text(0), pattern(texts)))),
          Texts.define(
              "RegexSearch(text, pattern)",
              "The position of the first match, the first position being 0; -1 if there is none.",
              "RegexSearch('AB-12', '\\d')",
              texts ->
                  texts
                      .in()
                      .apply(RegexOperations.SEARCH, Type.INT32, texts.text(0), pattern(texts))),
          Texts.define(
              "RegexReplace(text, pattern, new)",
              "Replaces every match by `new`, which is plain text.",
              "RegexReplace('AB-12', '\\d+', '#')",
              texts ->
                  texts.apply(
                      RegexOperations.REPLACE, texts.text(0), pattern(texts), texts.text(2))));

  private RegexFunctions() {}

  private static Scalar pattern(Texts texts) {
    Scalar pattern = texts.text(1);
    Optional<String> fault = Scalars.valueOf(pattern).flatMap(known -> Regex.fault((String) known));
    if (fault.isPresent()) {
      throw texts.in().problem(1, "the regular expression is not valid: " + fault.get(), "");
    }
    return texts.checked(
        pattern,
        texts.in().apply(RegexOperations.IS_VALID, Type.BOOLEAN, pattern),
        "the regular expression is not valid");
  }
}
