package dev.downstage.core.expression;

import java.util.Arrays;
import java.util.Optional;

/** The functions that summarize a group, which only an aggregator lowers. */
public enum Aggregates {
  SUM("Sum(number)", "The total: an int64, a decimal of the same scale, or a double."),
  AVG("Avg(number)", "The total divided by the count, as `/` divides."),
  MIN("Min(value)", "The least value."),
  MAX("Max(value)", "The greatest value."),
  COUNT("Count([value])", "The number of rows, or of values that are not NULL.");

  private final String signature;
  private final String description;

  Aggregates(String signature, String description) {
    this.signature = signature;
    this.description = description;
  }

  public String signature() {
    return signature;
  }

  public String description() {
    return description;
  }

  String spelling() {
    return signature.substring(0, signature.indexOf('('));
  }

  /** With two arguments, Min, Max and Count are ordinary functions. */
  public static Optional<Aggregates> of(Syntax.Call call) {
    int arguments = call.children().size();
    return named(call.name().value())
        .filter(each -> arguments == 1 || (arguments == 0 && each == COUNT));
  }

  static Optional<Aggregates> named(String name) {
    return Arrays.stream(values()).filter(each -> each.name().equalsIgnoreCase(name)).findFirst();
  }
}
