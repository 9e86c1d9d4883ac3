package dev.downstage.core.stage.endpoint;

import dev.downstage.core.diagnostic.Text;
import dev.downstage.core.type.Declaration;
import dev.downstage.core.yaml.Item;
import java.util.List;

/** A column's type, as a user declares it. */
public record DeclaredColumn(Text name, Declaration declaration) {
  public static List<DeclaredColumn> readAll(Item item) {
    return item.mapping()
        .each((name, type) -> new DeclaredColumn(name, Declaration.parse(type.text())));
  }
}
