package dev.downstage.sql.dialect;

import dev.downstage.core.scalar.Operation;

/** A dialect has no SQL that means exactly this. Pushable means that rendering throws none. */
public final class Refusal extends RuntimeException {
  private final String reason;
  private final String remedy;

  /**
   * @param remedy what would make it pushable
   */
  public Refusal(String reason, String remedy) {
    super(reason, null, false, false);
    this.reason = reason;
    this.remedy = remedy;
  }

  public Refusal(String reason, Operation operation) {
    this(reason, Remedies.of(operation));
  }

  public static Refusal noFormOf(Operation operation, Dialect dialect) {
    return new Refusal(dialect.product() + " has no exact form of " + operation.label(), operation);
  }

  public static Refusal ofEverything(Dialect dialect) {
    return new Refusal(dialect.product() + " has only a plain connector, which pushes nothing", "");
  }

  public String reason() {
    return reason;
  }

  public String remedy() {
    return remedy;
  }
}
