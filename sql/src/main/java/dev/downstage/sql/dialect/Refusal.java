package dev.downstage.sql.dialect;

/** A dialect has no SQL that means exactly this. Pushable means that rendering throws none. */
public final class Refusal extends RuntimeException {
  public Refusal(String reason) {
    super(reason, null, false, false);
  }

  public static Refusal noFormOf(String what, Dialect dialect) {
    return new Refusal(dialect.product() + " has no exact form of " + what);
  }
}
