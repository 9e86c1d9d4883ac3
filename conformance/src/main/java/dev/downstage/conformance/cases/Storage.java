package dev.downstage.conformance.cases;

import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.type.Type;

/** What a database makes of the types in a case. */
public interface Storage {
  /** The interpreter's, which has every type. */
  Storage AS_DECLARED =
      new Storage() {
        @Override
        public StoredColumn described(Case.Given table, StoredColumn declared) {
          return declared;
        }

        @Override
        public Type stored(Type type) {
          return type.is(Type.Kind.NULL) ? Type.STRING : type;
        }
      };

  /** A column of a given table, as the catalog reports it. */
  StoredColumn described(Case.Given table, StoredColumn declared);

  /** The type of a column that is created for such values. */
  Type stored(Type type);
}
