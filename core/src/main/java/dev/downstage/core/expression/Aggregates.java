package dev.downstage.core.expression;

import java.util.Arrays;
import java.util.Optional;

/** The functions that summarize a group, which only an aggregator lowers. */
public enum Aggregates {
  SUM("Sum(number)", "The total: an int64, a decimal of the same scale, or a double."),
  AVG("Avg(number)", "The total divided by the count, as `/` divides."),
  MIN("Min(value)", "The least value."),
  MAX("Max(value)", "The greatest value."),
  COUNT("Count([value])", "The number of rows, or of values that are not NULL."),
  COUNT_DISTINCT("CountDistinct(value)", "The number of different values."),
  COUNT_MISSING("CountMissing(value)", "The number of rows whose value is NULL or missing."),
  FIRST("First(value)", "The first value in the input's order."),
  LAST("Last(value)", "The last value in the input's order."),
  MEDIAN("Median(number)", "The `Avg` of the middle value, or of the middle two."),
  RANGE("Range(value)", "`Max` minus `Min`, of numbers or of dates."),
  SUM_OF_WEIGHTS("SumOfWeights(value)", "The total weight of the values, or else their count."),
  SUM_OF_SQUARES("SumOfSquares(number)", "The total of the squares, as a double."),
  CORRECTED_SUM_OF_SQUARES(
      "CorrectedSumOfSquares(number)",
      "The total of the squared distances from the mean, as a double."),
  VARIANCE(
      "Variance(number)",
      "`CorrectedSumOfSquares` divided by one less than the count; NULL for a single value."),
  STANDARD_DEVIATION("StdDev(number)", "The square root of `Variance`."),
  STANDARD_ERROR("StdErr(number)", "`StdDev` divided by the square root of the count."),
  COEFFICIENT_OF_VARIATION(
      "CoefficientOfVariation(number)", "`StdDev` as a percentage of the mean; NULL if that is 0."),
  SUMMARY("Summary(number)", "Seven columns, from which a later aggregator can recalculate.");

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
    return Arrays.stream(values())
        .filter(each -> each.spelling().equalsIgnoreCase(name))
        .findFirst();
  }
}
