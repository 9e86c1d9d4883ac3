package dev.downstage.core.expression;

import java.util.Arrays;
import java.util.Optional;

/** The functions about a row's place among the others, which only a transformer lowers. */
public enum RowFunctions {
  LAST_ROW("LastRow()", "1 on the last input row, else 0."),
  LAST_ROW_IN_GROUP(
      "LastRowInGroup(column)",
      "1 if the next row differs in this column, or in a key that the input is sorted by before it,"
          + " or if there is no next row."),
  NEXT_SURROGATE_KEY("NextSurrogateKey()", "The next key after those of the stage's `key_source`."),
  SAVE_INPUT_RECORD(
      "SaveInputRecord()",
      "In a variable: adds the input row to the cache, and gives the number of rows there."),
  GET_SAVED_INPUT_RECORD(
      "GetSavedInputRecord()",
      "As the first loop variable: makes the oldest cached row the input row, and gives its place"
          + " in the cache.");

  private final String signature;
  private final String description;

  RowFunctions(String signature, String description) {
    this.signature = signature;
    this.description = description;
  }

  public String signature() {
    return signature;
  }

  public String description() {
    return description;
  }

  public String spelling() {
    return signature.substring(0, signature.indexOf('('));
  }

  int arguments() {
    return signature.endsWith("()") ? 0 : 1;
  }

  public static Optional<RowFunctions> of(Syntax syntax) {
    return Arrays.stream(values())
        .filter(
            each ->
                syntax instanceof Syntax.Call call
                    && each.spelling().equalsIgnoreCase(call.name().value()))
        .findFirst();
  }

  public boolean isIn(Syntax syntax) {
    return syntax.parts().anyMatch(part -> of(part).equals(Optional.of(this)));
  }
}
