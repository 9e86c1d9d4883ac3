package dev.downstage.core.type;

import dev.downstage.core.diagnostic.Names;
import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * The type of a column or an expression. {@code toString} spells it as a flow file does.
 *
 * <p>In Java, every integer is a {@code Long}, a decimal a {@code BigDecimal} of the type's scale,
 * a float or double a {@code Double}, text a {@code String} and binary a {@code byte[]}. Dates and
 * times are {@code LocalDate}, {@code LocalTime} and {@code LocalDateTime}, the last in UTC for
 * {@code timestamptz}.
 */
// Reading a flow uses these constants long before any second thread starts.
@SuppressWarnings("ClassInitializationDeadlock")
public sealed interface Type {
  int MOST_DIGITS = 38;
  int MICROSECONDS = 6;

  Type BOOLEAN = new Plain(Kind.BOOLEAN);
  Type FLOAT = new Plain(Kind.FLOAT);
  Type DOUBLE = new Plain(Kind.DOUBLE);
  Type BINARY = new Plain(Kind.BINARY);
  Type DATE = new Plain(Kind.DATE);
  Type UNDECLARED_DECIMAL = new Plain(Kind.UNDECLARED_DECIMAL);
  Type NULL = new Plain(Kind.NULL);
  Int INT8 = new Int(8);
  Int INT16 = new Int(16);
  Int INT32 = new Int(32);
  Int INT64 = new Int(64);
  Decimal DEFAULT_DECIMAL = new Decimal(MOST_DIGITS, 10);
  Chars STRING = new Chars(Chars.UNLIMITED, false);
  Type TIME = new Clock(Kind.TIME, MICROSECONDS);
  Type TIMESTAMP = new Clock(Kind.TIMESTAMP, MICROSECONDS);
  Type TIMESTAMPTZ = new Clock(Kind.TIMESTAMPTZ, MICROSECONDS);

  enum Kind {
    BOOLEAN,
    INTEGER,
    DECIMAL,
    /** A decimal of any precision and scale. It is copied exactly, and settled before any use. */
    UNDECLARED_DECIMAL,
    FLOAT,
    DOUBLE,
    TEXT,
    BINARY,
    DATE,
    TIME,
    TIMESTAMP,
    TIMESTAMPTZ,
    /** The type of a bare NULL, which converts to any other. */
    NULL
  }

  Kind kind();

  default boolean is(Kind kind) {
    return kind() == kind;
  }

  default boolean isApproximate() {
    return is(Kind.FLOAT) || is(Kind.DOUBLE);
  }

  default boolean isNumber() {
    return this instanceof Exact || isApproximate() || is(Kind.UNDECLARED_DECIMAL);
  }

  default boolean isTimestamp() {
    return is(Kind.TIMESTAMP) || is(Kind.TIMESTAMPTZ);
  }

  default boolean isTemporal() {
    return is(Kind.DATE) || this instanceof Clock;
  }

  /** A type with no length, precision or other detail. */
  record Plain(Kind kind) implements Type {
    @Override
    public String toString() {
      return kind == Kind.UNDECLARED_DECIMAL ? "decimal" : Names.of(kind);
    }
  }

  /** An integer or a decimal. */
  sealed interface Exact extends Type {
    int precision();

    int scale();

    BigDecimal largest();

    BigDecimal smallest();

    default int wholeDigits() {
      return precision() - scale();
    }

    default boolean holds(BigDecimal value) {
      return value.compareTo(smallest()) >= 0 && value.compareTo(largest()) <= 0;
    }
  }

  record Int(int bits) implements Exact {
    @Override
    public Kind kind() {
      return Kind.INTEGER;
    }

    @Override
    public int precision() {
      return largest().precision();
    }

    @Override
    public int scale() {
      return 0;
    }

    @Override
    public BigDecimal largest() {
      return BigDecimal.valueOf(Long.MAX_VALUE >> (Long.SIZE - bits));
    }

    @Override
    public BigDecimal smallest() {
      return BigDecimal.valueOf(Long.MIN_VALUE >> (Long.SIZE - bits));
    }

    @Override
    public String toString() {
      return "int" + bits;
    }
  }

  record Decimal(int precision, int scale) implements Exact {
    /** Inferred precision stops at the widest type. */
    public static Decimal inferred(int wholeDigits, int scale) {
      return new Decimal(Math.max(1, Math.min(MOST_DIGITS, wholeDigits + scale)), scale);
    }

    @Override
    public Kind kind() {
      return Kind.DECIMAL;
    }

    @Override
    public BigDecimal largest() {
      return new BigDecimal(BigInteger.TEN.pow(precision).subtract(BigInteger.ONE), scale);
    }

    @Override
    public BigDecimal smallest() {
      return largest().negate();
    }

    @Override
    public String toString() {
      return "decimal(" + precision + "," + scale + ")";
    }
  }

  /** Text of at most {@code length} code points. Padded text never ends in a space in a flow. */
  record Chars(int length, boolean padded) implements Type {
    public static final int UNLIMITED = Integer.MAX_VALUE;

    @Override
    public Kind kind() {
      return Kind.TEXT;
    }

    @Override
    public String toString() {
      return length == UNLIMITED ? "string" : (padded ? "char(" : "string(") + length + ")";
    }
  }

  /** A time of day or a timestamp, with so many digits of a second. */
  record Clock(Kind kind, int digits) implements Type {
    @Override
    public String toString() {
      return Names.of(kind) + (digits == MICROSECONDS ? "" : "(" + digits + ")");
    }
  }

  /**
   * A type that only one kind of database has, such as uuid. It travels and compares as its text,
   * and becomes itself again in a target of the same product.
   */
  record Native(String product, String name) implements Type {
    @Override
    public Kind kind() {
      return Kind.TEXT;
    }

    @Override
    public String toString() {
      return name;
    }
  }
}
