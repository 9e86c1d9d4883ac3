package dev.downstage.core.yaml;

import dev.downstage.core.diagnostic.Diagnostics;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Problem;
import dev.downstage.core.diagnostic.Span;
import dev.downstage.core.diagnostic.Text;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The entries of a YAML mapping, in the order written. Keys match whatever their letter case. */
public record Mapping(List<Entry> entries, Span owner, Diagnostics diagnostics) {
  public record Entry(Text key, Item value) {}

  /** Reports every other key. */
  public Mapping allowing(List<String> keys) {
    Set<String> seen = new HashSet<>();
    for (Entry entry : entries) {
      String key = Names.fold(entry.key().value());
      if (!keys.contains(key)) {
        // A stray comma or colon can make a key out of part of a password.
        boolean shown = !owner.file().confidential() || Names.nearest(key, keys).isPresent();
        diagnostics.report(
            entry.key().span(),
            "unknown key" + (shown ? " " + entry.key().cited() : ""),
            Names.hint(key, keys));
      } else if (!seen.add(key)) {
        diagnostics.report(entry.key().span(), "duplicate key " + entry.key().cited(), "");
      }
    }
    return this;
  }

  public Optional<Item> optional(String key) {
    return entries.stream()
        .filter(entry -> entry.key().value().equalsIgnoreCase(key))
        .map(Entry::value)
        .findFirst();
  }

  /** An optional key's value. A faulty one is reported, and the default lets reading go on. */
  public <T> Optional<T> read(String key, Function<Item, T> reader) {
    return optional(key).flatMap(item -> diagnostics.attempt(() -> reader.apply(item)));
  }

  public boolean has(String key) {
    return optional(key).isPresent();
  }

  public Item required(String key) {
    return optional(key).orElseThrow(() -> missing(key));
  }

  /** Which one of these keys is given. */
  public String oneOf(String... keys) {
    List<String> given = Arrays.stream(keys).filter(this::has).toList();
    if (given.size() > 1) {
      throw new Problem(required(given.get(1)).span(), "give only one of " + Names.list(given));
    }
    return given.stream().findFirst().orElseThrow(() -> missing(keys));
  }

  /** Reports each of these keys that is given. */
  public void forbid(List<String> keys, String reason) {
    entries.stream()
        .filter(entry -> keys.contains(Names.fold(entry.key().value())))
        .forEach(
            entry ->
                diagnostics.report(entry.key().span(), entry.key().cited() + " " + reason, ""));
  }

  public <T> List<T> each(BiFunction<Text, Item, T> reader) {
    return diagnostics.each(entries, entry -> reader.apply(entry.key(), entry.value()));
  }

  private Problem missing(String... keys) {
    List<Span> alike =
        entries.stream()
            .map(Entry::key)
            .filter(key -> Names.nearest(key.value(), List.of(keys)).isPresent())
            .map(Text::span)
            .toList();
    return diagnostics.hasAnyAt(alike)
        ? Problem.alreadyReported()
        : new Problem(
            owner,
            Arrays.stream(keys).map(Names::cite).collect(Collectors.joining(" or "))
                + " is missing");
  }
}
