package dev.downstage.core.function;

import dev.downstage.core.compute.Comparisons;
import dev.downstage.core.compute.Computation;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.type.Type;
import java.util.List;

/** Tests for NULL, and stand-ins for it. */
final class NullFunctions {
  static final List<Definition> ALL =
      List.of(
          Definition.of(
              "IsNull(value)",
              "1 if the value is NULL, else 0.",
              "IsNull(SetNull())",
              in -> Scalars.flag(Scalars.isNull(in.any(0)))),
          Definition.of(
              "IsNotNull(value)",
              "0 if the value is NULL, else 1.",
              "IsNotNull('')",
              in -> Scalars.flag(Scalars.isNotNull(in.any(0)))),
          Definition.of(
              "NullToValue(value, fallback)",
              "The value or, if it is NULL, the fallback.",
              "NullToValue(SetNull(), 42)",
              NullFunctions::nullToValue),
          Definition.of(
              "NullToZero(value)",
              "The value or, if it is NULL, 0.",
              "NullToZero(SetNull())",
              in -> either(in, in.any(0), Scalars.whole(0))),
          Definition.of(
              "NullToEmpty(value)",
              "The value as text or, if it is NULL, the empty string.",
              "Len(NullToEmpty(SetNull()))",
              in -> either(in, in.text(0), Scalars.text(""))),
          Definition.of("SetNull()", "NULL.", "SetNull()", in -> Scalars.nullOf(Type.NULL)));

  private NullFunctions() {}

  /** The fallback is a branch: it fails only the rows that need it. */
  private static Scalar nullToValue(Arguments in) {
    Computation row = in.row();
    Scalar value = row.share(in.any(0));
    return either(
        in,
        value,
        row.under(row.where(row.guard(), Scalars.isNull(value)), () -> row.share(in.any(1))));
  }

  private static Scalar either(Arguments in, Scalar value, Scalar fallback) {
    List<Scalar> both = new Comparisons(in.row()).unify(List.of(value, fallback));
    return Scalars.coalesce(both.get(0), both.get(1));
  }
}
