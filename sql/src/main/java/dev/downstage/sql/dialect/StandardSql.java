package dev.downstage.sql.dialect;

import dev.downstage.core.algebra.Measure;
import dev.downstage.core.scalar.CastOperations;
import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.NumberOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.type.TextGrammar;
import dev.downstage.core.type.Type;
import dev.downstage.sql.tree.Sql;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Forms from the SQL standard. A dialect takes those that it has been tested for. */
public final class StandardSql {
  private StandardSql() {}

  /** Roots, logarithms and trigonometry, of doubles. */
  public static void addElementaryFunctions(Forms forms) {
    forms.add(NumberOperations.SQUARE_ROOT, "sqrt({0})");
    forms.add(NumberOperations.NATURAL_LOG, "ln({0})");
    forms.add(NumberOperations.COMMON_LOG, "log10({0})");
    forms.add(NumberOperations.EXPONENTIAL, "exp({0})");
    forms.add(NumberOperations.SINE, "sin({0})");
    forms.add(NumberOperations.COSINE, "cos({0})");
    forms.add(NumberOperations.TANGENT, "tan({0})");
    forms.add(NumberOperations.ARC_SINE, "asin({0})");
    forms.add(NumberOperations.ARC_COSINE, "acos({0})");
    forms.add(NumberOperations.ARC_TANGENT, "atan({0})");
    forms.add(NumberOperations.HYPERBOLIC_SINE, "sinh({0})");
    forms.add(NumberOperations.HYPERBOLIC_COSINE, "cosh({0})");
    forms.add(NumberOperations.HYPERBOLIC_TANGENT, "tanh({0})");
    forms.add(NumberOperations.ANGLE, "atan2({0}, {1})");
  }

  /** For a database that has a boolean type. */
  public static void addLogic(Forms forms, Dialect dialect) {
    forms.add(LogicOperations.AND, (call, operands) -> Sql.and(operands));
    forms.infix(LogicOperations.OR, "OR", Sql.Binding.OR);
    forms.add(LogicOperations.NOT, "NOT {0}");
    forms.add(LogicOperations.IS_NULL, "{0} IS NULL");
    forms.add(LogicOperations.IS_NOT_NULL, "{0} IS NOT NULL");
    forms.add(LogicOperations.IS_NOT_TRUE, "{0} IS NOT TRUE");
    forms.add(LogicOperations.COALESCE, "coalesce({0}, {1})");
    forms.add(LogicOperations.NULL_IF, "nullif({0}, {1})");
    forms.add(
        LogicOperations.IN,
        (call, operands) ->
            Sql.of(
                "{0} IN ({1})", operands.get(0), Sql.list(operands.subList(1, operands.size()))));
    forms.infix(LogicOperations.EQUAL, "=", Sql.Binding.COMPARISON);
    forms.infix(LogicOperations.NOT_EQUAL, "<>", Sql.Binding.COMPARISON);
    Map.of(
            LogicOperations.LESS,
            "<",
            LogicOperations.AT_MOST,
            "<=",
            LogicOperations.GREATER,
            ">",
            LogicOperations.AT_LEAST,
            ">=")
        .forEach(
            (operation, operator) ->
                forms.add(
                    operation,
                    (call, operands) ->
                        new Sql.Infix(
                            operator,
                            List.of(
                                dialect.ordered(operands.get(0), call.operandType(0)),
                                operands.get(1)),
                            Sql.Binding.COMPARISON)));
    forms.add(CastOperations.RETYPE, (call, operands) -> operands.get(0));
  }

  public static Sql cast(Sql value, Sql type) {
    return Sql.of("CAST({0} AS {1})", value, type);
  }

  public static Sql measure(Measure.Statistic statistic, Optional<Sql> argument) {
    String call =
        switch (statistic) {
          case COUNT -> "count({0})";
          case COUNT_DISTINCT -> "count(DISTINCT {0})";
          case SUM -> "sum({0})";
          case MINIMUM -> "min({0})";
          case MAXIMUM -> "max({0})";
        };
    return Sql.of(call, argument.orElse(Sql.token("*")));
  }

  /** The scale of the call's decimal result. */
  public static Sql scale(Scalar.Call call) {
    return Sql.token(((Type.Exact) call.type()).scale());
  }

  /** The pattern of the text that converts to the call's type. */
  public static String grammar(Scalar.Call call) {
    return TextGrammar.of(call.type()).pattern();
  }
}
