package dev.downstage.core.stage;

import dev.downstage.core.diagnostic.Diagnostics;
import dev.downstage.core.diagnostic.Names;
import dev.downstage.core.diagnostic.Span;
import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.link.Field;
import dev.downstage.core.scalar.Column;
import dev.downstage.core.yaml.Item;
import dev.downstage.core.yaml.Mapping;
import java.util.ArrayList;
import java.util.List;

/** The columns of an output, as a stage gathers them. */
public final class FieldList {
  private final List<Field> fields;
  private final Diagnostics diagnostics;

  public FieldList(List<Field> first, Diagnostics diagnostics) {
    this.fields = new ArrayList<>(first);
    this.diagnostics = diagnostics;
  }

  /** The name that a key gives a new column. */
  public static Text name(Mapping keys, String key, String byDefault) {
    return keys.read(key, Item::text).orElse(new Text(byDefault, keys.owner()));
  }

  public FieldList add(Text name, Column column) {
    return add(Field.of(name.value(), column), name.span());
  }

  /** A name that is taken is reported at this place. */
  public FieldList add(Field field, Span span) {
    if (Names.matches(field.name(), fields, Field::name).isEmpty()) {
      fields.add(field);
    } else {
      diagnostics.report(
          span, "there is already a column " + Names.cite(field.name()), "rename one of the two");
    }
    return this;
  }

  public List<Field> all() {
    return List.copyOf(fields);
  }
}
