package dev.downstage.runtime.connector;

import dev.downstage.core.diagnostic.Span;
import java.nio.file.Path;
import java.util.Optional;

/**
 * How to reach a connection, with its placeholders filled in.
 *
 * @param folder what a database file's path is relative to
 */
public record Address(
    String name,
    String url,
    Optional<String> user,
    Optional<String> password,
    Path folder,
    Span span) {
  @Override
  public String toString() {
    return name;
  }
}
