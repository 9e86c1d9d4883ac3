package dev.downstage.sql.dialect;

import dev.downstage.core.algebra.Input;
import dev.downstage.core.algebra.Measure;
import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.catalog.TableName;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.type.Type;
import dev.downstage.sql.tree.Query;
import dev.downstage.sql.tree.Sql;
import dev.downstage.sql.tree.SqlText;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** How one kind of database says things. Whatever it cannot say exactly, it refuses. */
public interface Dialect {
  /** The database's name, as in messages and in {@link Type.Native}. */
  String product();

  Sql call(Scalar.Call call, List<Sql> operands);

  /** A literal that has the constant's own type. */
  Sql literal(Scalar.Constant constant);

  /** The type that holds such values within a query or a work table. */
  Sql type(Type type);

  /** The type that a column of the flow's has in a table that Downstage creates. */
  Type storedType(Type type);

  /** The type of a created column; {@code type} is one that {@link #storedType} gave. */
  Sql columnType(Type type);

  /** A stored column as a value of its type whose text is equal only to the same code points. */
  Sql read(Sql column, StoredColumn stored);

  /** The value, made to sort in the order that flows define. */
  Sql ordered(Sql value, Type type);

  /**
   * @param over makes a window function of each aggregate call, or leaves it alone
   */
  Sql measure(Measure measure, Optional<Sql> argument, UnaryOperator<Sql> over);

  /** Something to select one row from. */
  Sql oneRow();

  /** The int64 numbers from 1 to the count, for each row. */
  Series series(Sql count, String alias);

  /**
   * @param table joined to the rows; without one, selecting the number repeats them
   */
  record Series(Optional<Query.Source> table, Sql number) {}

  /** Takes a sequence's next value, anew for each row. */
  Sql nextValue(TableName sequence);

  /** Equality under which NULL matches NULL, in a form that a hash join can use. */
  Sql sameOrBothNull(Sql left, Sql right, Type type);

  /** The rows of a file. A last column, if asked for, numbers them in order. */
  Sql file(Input.OfFile file, boolean numbered);

  /** A closing clause that keeps the optimizer from inlining a subquery. */
  String fence();

  /** The opening of a statement that creates a work table. A name of one part is temporary. */
  SqlText createWorkTable(TableName name);

  /** What makes a newly filled work table ready to be read, if anything. */
  Optional<SqlText> analyze(TableName name);

  /** What makes other writers of the table wait until this transaction ends, if anything. */
  Optional<SqlText> lock(TableName name);

  /** The longest name, in bytes of UTF-8, that is not cut short. */
  int longestName();
}
