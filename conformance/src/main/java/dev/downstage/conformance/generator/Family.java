package dev.downstage.conformance.generator;

/** Types whose values can be compared with each other, and can share a column of a funnel. */
enum Family {
  NUMBER,
  TEXT,
  DATE,
  BOOLEAN
}
