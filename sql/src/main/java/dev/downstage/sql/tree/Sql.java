package dev.downstage.sql.tree;

import dev.downstage.core.catalog.TableName;
import java.util.List;
import java.util.stream.Stream;

/** A SQL expression. Users' names and values enter only as a {@link Name} or a quoted literal. */
public sealed interface Sql {
  /** Loosest first. */
  enum Binding {
    OR,
    AND,
    COMPARISON,
    CONCATENATION,
    SUM,
    PRODUCT,
    ATOM
  }

  default Binding binding() {
    return Binding.ATOM;
  }

  /** One for each mention, so an operand that is printed twice is here twice. */
  default List<Sql> children() {
    return List.of();
  }

  /** The number of nodes as printed. */
  default int size() {
    return 1 + children().stream().mapToInt(Sql::size).sum();
  }

  default boolean isVolatile() {
    return this instanceof Once || children().stream().anyMatch(Sql::isVolatile);
  }

  /** The number of nodes once the database has inlined the subqueries that it reads. */
  default long weight() {
    return 1 + children().stream().mapToLong(Sql::weight).sum();
  }

  record Name(String relation, String column, long weight) implements Sql {}

  /** The name of a table, or of a column by itself. */
  record Identifier(List<String> parts) implements Sql {}

  /** Text that a dialect wrote, such as a literal or a type. */
  record Token(String text) implements Sql {
    @Override
    public Binding binding() {
      return text.startsWith("-") ? Binding.COMPARISON : Binding.ATOM;
    }
  }

  /** Pieces of text with an expression between each two. */
  record Form(List<String> pieces, List<Sql> children, Binding binding) implements Sql {}

  /** A call that must not be written twice. Its size makes the writer give it a name at once. */
  record Once(Sql call) implements Sql {
    @Override
    public List<Sql> children() {
      return List.of(call);
    }

    @Override
    public int size() {
      return Short.MAX_VALUE;
    }
  }

  /** Operands with one operator between each two. */
  record Infix(String operator, List<Sql> children, Binding binding) implements Sql {}

  /** Pairs of a condition and a value, then the ELSE if there is one. */
  record Case(List<Sql> children) implements Sql {}

  /** A call of an operation's Java body, which only the engine can make. */
  record JavaCall(JavaFunction function, List<Sql> children) implements Sql {}

  static Sql token(Object text) {
    return new Token(text.toString());
  }

  static Sql string(String value) {
    return new Token("'" + value.replace("'", "''") + "'");
  }

  static Sql identifier(String name) {
    return new Identifier(List.of(name));
  }

  static Sql table(TableName name) {
    return new Identifier(name.parts());
  }

  static Sql of(String template, Sql... operands) {
    return Template.fill(template, List.of(operands));
  }

  static Sql list(List<Sql> items) {
    return new Infix(",", items, Binding.ATOM);
  }

  static Sql and(List<Sql> conditions) {
    List<Sql> flat =
        conditions.stream()
            .flatMap(
                each -> each.binding() == Binding.AND ? each.children().stream() : Stream.of(each))
            .toList();
    return flat.size() == 1 ? flat.get(0) : new Infix("AND", flat, Binding.AND);
  }
}
