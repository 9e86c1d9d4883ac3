package dev.downstage.conformance.generator;

/**
 * The risks that one flow takes. Were each taken at every stage, hardly a long flow would get to
 * its end, or stay in the database.
 *
 * @param extreme whether its tables have values at the edges of their types
 * @param strict whether a row error may be left to fail the run
 * @param pushable whether it calls functions only in ways that both databases can run
 */
record Temper(boolean extreme, boolean strict, boolean pushable) {
  static Temper of(Dice dice) {
    return new Temper(dice.oneIn(2), dice.oneIn(6), !dice.oneIn(6));
  }
}
