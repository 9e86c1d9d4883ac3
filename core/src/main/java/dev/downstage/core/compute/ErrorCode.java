package dev.downstage.core.compute;

/** The {@code error_code} of a rejected row, which is the constant's name in lower case. */
public enum ErrorCode {
  MALFORMED_ROW,
  INVALID_VALUE,
  OUT_OF_RANGE,
  TOO_LONG,
  TOO_MANY_PLACES,
  DIVISION_BY_ZERO,
  NULL_VALUE,
  LOOKUP_MISS,
  NOT_ALLOWED,
  PATTERN_MISMATCH,
  CHECK_FAILED,
  DUPLICATE_KEY,
  KEY_EXISTS,
  FOREIGN_KEY,
  OUT_OF_ORDER,
  REJECTED,
  /** Never on a reject link: it fails the run. */
  FORCED
}
