package dev.downstage.planner;

import dev.downstage.sql.dialect.Refusal;

/**
 * Why work runs where it does.
 *
 * @param remedy what would let it be pushed; empty if it is, or if nothing would
 */
public record Reason(String text, String remedy) {
  static Reason of(String text) {
    return new Reason(text, "");
  }

  static Reason of(Refusal refusal) {
    return new Reason(refusal.reason(), refusal.remedy());
  }
}
