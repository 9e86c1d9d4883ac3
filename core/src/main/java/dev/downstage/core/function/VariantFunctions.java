package dev.downstage.core.function;

import dev.downstage.core.compute.Computation;
import dev.downstage.core.scalar.LogicOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.type.Type;
import java.util.List;
import java.util.function.UnaryOperator;

/** DataStage's variant is no type of its own: it is text, which may spell a number. */
final class VariantFunctions {
  static final List<Definition> ALL =
      List.of(
          Definition.of(
              "StrToVar(text)",
              "The text itself: a variant is text that may spell a number.",
              "StrToVar('12a')",
              in -> in.text(0)),
          Definition.of(
              "NumToVar(number)",
              "The number as text.",
              "NumToVar(2.5)",
              in -> in.conversions().text(in.number(0))),
          Definition.of(
              "IsVarNum(variant)",
              "The same as Num.",
              "IsVarNum('12')",
              ConversionFunctions::isNumber),
          Definition.of(
              "VarToNum(variant)",
              "The same as StrToNum.",
              "VarToNum('2.5')",
              in -> in.conversions().assign(in.text(0), Type.DOUBLE)),
          Definition.of(
              "VarToNumOrNull(variant)",
              "The same as StrToNumOrNull.",
              "VarToNumOrNull('many')",
              in -> ConversionFunctions.orNull(in, Type.DOUBLE)),
          Definition.of(
              "VarToBool(variant)",
              "0 for the empty string and for a number that is zero, else 1.",
              "VarToBool('0.0')",
              VariantFunctions::truth),
          Definition.of(
              "VarToStr(variant, places)",
              "As NumToStr if the variant converts to a decimal, else its text unchanged.",
              "VarToStr('2.4996', 3)",
              in -> rewrite(in, number -> ConversionFunctions.withoutTrailingZeros(in, number))),
          Definition.of(
              "VarToStrFixed(variant, places)",
              "As NumToStrFixed if the variant converts to a decimal, else its text unchanged.",
              "VarToStrFixed('2.4996', 3)",
              in -> rewrite(in, in.conversions()::text)),
          Definition.refused(
              "VarCmp(first, second, places)",
              "its published examples disagree on what the places do; use Compare or an operator"));

  private VariantFunctions() {}

  private static Scalar truth(Arguments in) {
    Scalar text = in.row().share(in.text(0));
    Computation.Attempt number = in.row().attempt(() -> in.conversions().assign(text, Type.DOUBLE));
    return Scalars.choose(
        number.failed(),
        Scalars.flag(Scalars.test(LogicOperations.NOT_EQUAL, text, Scalars.text(""))),
        Scalars.flag(Scalars.test(LogicOperations.NOT_EQUAL, number.value(), Scalars.real(0))));
  }

  private static Scalar rewrite(Arguments in, UnaryOperator<Scalar> writer) {
    Scalar text = in.row().share(in.text(0));
    Type type = new Type.Decimal(Type.MOST_DIGITS, in.places(1));
    Computation.Attempt number = in.row().attempt(() -> in.conversions().assign(text, type));
    return Scalars.choose(number.failed(), text, writer.apply(number.value()));
  }
}
