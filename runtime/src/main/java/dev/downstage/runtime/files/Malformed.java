package dev.downstage.runtime.files;

import java.io.IOException;

/** A file cannot be read any further. The message names the place. */
final class Malformed extends IOException {
  Malformed(String message) {
    super(message);
  }
}
