package dev.downstage.runtime.rows;

import dev.downstage.core.type.Type;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/**
 * Packs values from their plainest spellings, which is most of them, in a few nanoseconds. What it
 * takes, {@link TextGrammar} reads as the same value.
 */
public final class PlainText {
  private static final long NONE = Long.MIN_VALUE;
  private static final int DATE_LENGTH = "2000-01-01".length();
  private static final int TIME_LENGTH = "00:00:00".length();
  private static final long MICROSECONDS_IN_A_DAY = 86_400_000_000L;

  private PlainText() {}

  /** Tells whether it has set the value. Nothing is rounded. */
  public static boolean pack(byte[] text, int start, int end, Batch batch, int column) {
    Type type = batch.type(column);
    long count =
        switch (batch.kind(column)) {
          case INTEGER -> whole(text, start, end, ((Type.Int) type).bits());
          case DECIMAL -> decimal(text, start, end, (Type.Decimal) type);
          case DATE -> end - start == DATE_LENGTH ? days(text, start) : NONE;
          case TIME -> time(text, start, end);
          case TIMESTAMP, TIMESTAMPTZ -> timestamp(text, start, end);
          case BOOLEAN, UNDECLARED_DECIMAL, FLOAT, DOUBLE, TEXT, BINARY, NULL -> NONE;
        };
    if (count != NONE) {
      batch.setCount(column, count);
    }
    return count != NONE;
  }

  /** Negative unless there are from 1 to 18 digits, and nothing else. */
  private static long digits(byte[] text, int start, int end) {
    long value = 0;
    for (int at = start; at < end; at++) {
      int digit = text[at] - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      value = value * 10 + digit;
    }
    return end > start && end - start <= Counts.DIGITS ? value : -1;
  }

  private static long whole(byte[] text, int start, int end, int bits) {
    boolean negative = start < end && text[start] == '-';
    long size = digits(text, negative ? start + 1 : start, end);
    return size < 0 || size >> (bits - 1) != 0 ? NONE : negative ? -size : size;
  }

  private static long decimal(byte[] text, int start, int end, Type.Decimal type) {
    boolean negative = start < end && text[start] == '-';
    int first = negative ? start + 1 : start;
    int point = first;
    while (point < end && text[point] != '.') {
      point++;
    }
    int places = Math.max(0, end - point - 1);
    long whole = digits(text, first, point);
    long fraction = point == end ? 0 : digits(text, point + 1, end);
    if (whole < 0
        || fraction < 0
        || places > type.scale()
        || point - first + type.scale() > Math.min(Counts.DIGITS, type.precision())) {
      return NONE;
    }
    long count =
        whole * Counts.powerOfTen(type.scale())
            + fraction * Counts.powerOfTen(type.scale() - places);
    return negative ? -count : count;
  }

  private static long days(byte[] text, int start) {
    int year = (int) digits(text, start, start + 4);
    int month = (int) digits(text, start + 5, start + 7);
    int day = (int) digits(text, start + 8, start + 10);
    boolean valid =
        text[start + 4] == '-'
            && text[start + 7] == '-'
            && year >= 1
            && month >= 1
            && month <= 12
            && day >= 1
            && (day <= 28 || day <= Month.of(month).length(Year.isLeap(year)));
    return valid ? LocalDate.of(year, month, day).toEpochDay() : NONE;
  }

  private static long time(byte[] text, int start, int end) {
    int places = end - start - TIME_LENGTH - 1;
    if (places < -1
        || places > Type.MICROSECONDS
        || text[start + 2] != ':'
        || text[start + 5] != ':'
        || (places >= 0 && text[start + TIME_LENGTH] != '.')) {
      return NONE;
    }
    long hour = digits(text, start, start + 2);
    long minute = digits(text, start + 3, start + 5);
    long second = digits(text, start + 6, start + 8);
    long fraction =
        places < 0
            ? 0
            : digits(text, end - places, end) * Counts.powerOfTen(Type.MICROSECONDS - places);
    return (hour | minute | second | fraction) < 0 || hour > 23 || minute > 59 || second > 59
        ? NONE
        : ((hour * 60 + minute) * 60 + second) * 1_000_000 + fraction;
  }

  private static long timestamp(byte[] text, int start, int end) {
    if (end - start <= DATE_LENGTH
        || (text[start + DATE_LENGTH] != ' ' && text[start + DATE_LENGTH] != 'T')) {
      return NONE;
    }
    long days = days(text, start);
    long time = time(text, start + DATE_LENGTH + 1, end);
    return days == NONE || time == NONE ? NONE : days * MICROSECONDS_IN_A_DAY + time;
  }
}
