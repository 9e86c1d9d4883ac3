package dev.downstage.core.scalar;

import dev.downstage.core.type.Type;

/** A column of the algebra. It is known by its identity; the name only makes SQL readable. */
public final class Column {
  private final String name;
  private final Type type;
  private final boolean nullable;

  public Column(String name, Type type, boolean nullable) {
    this.name = name;
    this.type = type;
    this.nullable = nullable;
  }

  public static Column holding(String name, Scalar value) {
    return new Column(name, value.type(), value.nullable());
  }

  public String name() {
    return name;
  }

  public Type type() {
    return type;
  }

  public boolean nullable() {
    return nullable;
  }

  public Scalar.Reference value() {
    return new Scalar.Reference(this, nullable);
  }

  @Override
  public String toString() {
    return name + " " + type;
  }
}
