package dev.downstage.core.catalog;

/** Something that a run may need to be allowed, to do to one table or sequence. */
public enum Privilege {
  SELECT,
  INSERT,
  UPDATE,
  DELETE,
  /** To create the table, and fill it. */
  CREATE,
  /** To put a table of another shape in its place. */
  RECREATE,
  /** To make a table of any name beside it, use that and drop it. */
  NEIGHBOUR,
  /** To take values from the sequence. */
  DRAW,
  /** To create, read and drop a work table of that name. */
  WORK_TABLE,
  WORK_VIEW
}
