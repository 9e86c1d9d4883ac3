package dev.downstage.runtime.rows;

import dev.downstage.core.type.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Some rows, column by column. A value is either the Java object that {@link Type} describes, or
 * packed: text as UTF-8, and anything else as one of the {@link Counts}. Whoever fills a batch
 * packs what is easy to, and whoever cares for speed asks which it is.
 */
public final class Batch {
  /** DuckDB's vector size. */
  public static final int CAPACITY = 2048;

  /** So that neither long values nor many columns can fill the heap. */
  private static final int MOST_BYTES = 4 << 20;

  private static final int MOST_VALUES = 1 << 17;
  private static final int FIRST_BYTES = 1 << 16;

  private final Type[] types;
  private final Type.Kind[] kinds;
  private final int capacity;
  private final boolean[] packed;
  private final long[] counts;
  private @Nullable Object @Nullable [] objects;
  private byte[] text = new byte[0];
  private int textLength;
  private long objectBytes;
  private int size;

  public Batch(List<Type> types) {
    this(types, Math.max(1, Math.min(CAPACITY, MOST_VALUES / Math.max(1, types.size()))));
  }

  public Batch(List<Type> types, int capacity) {
    this.types = types.toArray(Type[]::new);
    this.kinds = types.stream().map(Type::kind).toArray(Type.Kind[]::new);
    this.capacity = capacity;
    this.packed = new boolean[capacity * types.size()];
    this.counts = new long[packed.length];
  }

  public int size() {
    return size;
  }

  public boolean isText(int column) {
    return kinds[column] == Type.Kind.TEXT || kinds[column] == Type.Kind.NULL;
  }

  public Type.Kind kind(int column) {
    return kinds[column];
  }

  public Type type(int column) {
    return types[column];
  }

  /** About how much its text and binary values take. */
  public long bytes() {
    return textLength + objectBytes;
  }

  public boolean isFull() {
    return size == capacity || bytes() >= MOST_BYTES;
  }

  public Optional<Batch> unlessEmpty() {
    return size == 0 ? Optional.empty() : Optional.of(this);
  }

  private int cell(int column, int row) {
    return row * types.length + column;
  }

  public @Nullable Object get(int column, int row) {
    if (!isPacked(column, row)) {
      return objects == null ? null : objects[cell(column, row)];
    }
    return isText(column)
        ? new String(text, start(column, row), length(column, row), StandardCharsets.UTF_8)
        : Counts.value(count(column, row), types[column]);
  }

  public boolean isPacked(int column, int row) {
    return packed[cell(column, row)];
  }

  public long count(int column, int row) {
    return counts[cell(column, row)];
  }

  /** Holds each packed text, from its {@link #start}. */
  public byte[] text() {
    return text;
  }

  public int start(int column, int row) {
    return (int) (count(column, row) >>> Integer.SIZE);
  }

  public int length(int column, int row) {
    return (int) count(column, row);
  }

  /** Sets a value of the row that is being added. One that is not set is NULL. */
  public void set(int column, @Nullable Object value) {
    if (value != null) {
      if (objects == null) {
        objects = new Object[packed.length];
      }
      objects[cell(column, size)] = value;
      objectBytes +=
          value instanceof String string
              ? string.length()
              : value instanceof byte[] binary ? binary.length : 0;
    }
  }

  public void setCount(int column, long count) {
    counts[cell(column, size)] = count;
    packed[cell(column, size)] = true;
  }

  public void setText(int column, byte[] utf8, int start, int length) {
    int place = reserveText(column, length);
    System.arraycopy(utf8, start, text, place, length);
  }

  /** Gives the place in {@link #text} at which the caller must put so many bytes of UTF-8. */
  public int reserveText(int column, int length) {
    int start = textLength;
    textLength += length;
    if (textLength > text.length) {
      text = Arrays.copyOf(text, Math.max(textLength, Math.max(FIRST_BYTES, text.length * 2)));
    }
    setCount(column, (long) start << Integer.SIZE | length);
    return start;
  }

  /** Sets a value to one that another batch has. */
  public void copy(int column, Batch other, int otherColumn, int row) {
    if (!other.isPacked(otherColumn, row)) {
      set(column, other.get(otherColumn, row));
    } else if (isText(column)) {
      setText(column, other.text, other.start(otherColumn, row), other.length(otherColumn, row));
    } else {
      setCount(column, other.count(otherColumn, row));
    }
  }

  public void endRow() {
    size++;
  }

  public List<@Nullable Object> row(int row) {
    List<@Nullable Object> values = new ArrayList<>(types.length);
    for (int column = 0; column < types.length; column++) {
      values.add(get(column, row));
    }
    return values;
  }
}
