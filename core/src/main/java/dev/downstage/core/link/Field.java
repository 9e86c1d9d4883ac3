package dev.downstage.core.link;

import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.type.Type;

/** A column as the flow's author sees it. */
public record Field(String name, Column column, Role role) {
  public enum Role {
    DATA,
    /** Says why a row was rejected. A table or a funnel that has no place for it does without. */
    EXPLANATION,
    /** Its expression had a problem, so its uses are not checked. */
    BROKEN
  }

  public static Field of(String name, Column column) {
    return new Field(name, column, Role.DATA);
  }

  public static Field broken(String name) {
    return new Field(name, new Column(name, Type.NULL, true), Role.BROKEN);
  }

  public Field on(Column other) {
    return new Field(name, other, role);
  }

  public Field named(String other) {
    return new Field(other, column, role == Role.BROKEN ? role : Role.DATA);
  }

  public Scalar value() {
    if (role == Role.BROKEN) {
      throw Problem.alreadyReported();
    }
    return column.value();
  }
}
