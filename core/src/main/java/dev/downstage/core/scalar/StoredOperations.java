package dev.downstage.core.scalar;

import dev.downstage.core.type.Type;
import dev.downstage.core.type.Values;

/**
 * What only a table's own database can say of a value. These are computed there. If the rows cannot
 * be staged there the bodies abstain, and the database judges the rows as they are written.
 */
public final class StoredOperations {
  /** A condition in the database's own words: constant pieces, with a value between each two. */
  public static final Operation CONDITION =
      Operation.of(
          "a table's constraint",
          in -> null,
          Operation.Trait.SEES_NULLS,
          Operation.Trait.MAKES_NULLS);

  /** Text as the database writes it once it is a value of the call's own type, such as uuid. */
  public static final Operation RESPELL =
      Operation.of("a type of the database's own", in -> in.get(0));

  /** Text that tells any two doubles apart. Each database may have its own. */
  public static final Operation SPELL_DOUBLE =
      Operation.of("the digits of a double", in -> Values.text(in.get(0), Type.DOUBLE));

  private StoredOperations() {}
}
