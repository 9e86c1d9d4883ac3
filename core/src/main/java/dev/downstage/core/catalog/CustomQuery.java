package dev.downstage.core.catalog;

import dev.downstage.core.diagnostic.Span;
import dev.downstage.core.scalar.Scalar;
import java.util.List;

/** A user's own query, cut at its {@code ${...}} placeholders. */
public record CustomQuery(List<Piece> pieces, Span span) {
  public sealed interface Piece {}

  /** What the user wrote, or a parameter of type {@code sql}. */
  public record Verbatim(String text) implements Piece {}

  public record Value(Scalar.Constant constant, Span span) implements Piece {}

  public record Identifier(TableName name, Span span) implements Piece {}
}
