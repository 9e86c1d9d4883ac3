package dev.downstage.core.stage;

import dev.downstage.core.diagnostic.Diagnostics;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.expression.Binder;
import dev.downstage.core.expression.Expressions;
import dev.downstage.core.expression.Syntax;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.type.Declaration;
import dev.downstage.core.yaml.Item;
import dev.downstage.core.yaml.Mapping;
import java.util.List;
import java.util.Optional;

/** A named expression: {@code name: value}, or {@code name: {value, type}}. */
record Derivation(Text name, Syntax value, Optional<Declaration> type) {
  static List<Derivation> readAll(Item item) {
    Mapping all = item.mapping();
    return all.entries().stream()
        .map(
            entry ->
                all.diagnostics()
                    .attempt(() -> read(entry.key(), entry.value(), all.diagnostics()))
                    .orElse(
                        new Derivation(
                            entry.key(), new Syntax.Invalid(entry.key().span()), Optional.empty())))
        .toList();
  }

  private static Derivation read(Text name, Item item, Diagnostics diagnostics) {
    if (!item.isMapping()) {
      return new Derivation(name, Expressions.read(item.text(), diagnostics), Optional.empty());
    }
    Mapping keys = item.mapping("value", "type");
    return new Derivation(
        name,
        expression(keys, "value"),
        keys.optional("type").map(type -> Declaration.parse(type.text())));
  }

  static Syntax expression(Mapping keys, String key) {
    return Expressions.read(keys.required(key).text(), keys.diagnostics());
  }

  Scalar lower(Binder binder) {
    return type.map(declared -> binder.value(value, declared)).orElseGet(() -> binder.value(value));
  }
}
