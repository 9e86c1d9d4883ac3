package dev.downstage.core.flow;

import dev.downstage.core.catalog.Table;
import dev.downstage.core.diagnostic.Diagnostics;
import dev.downstage.core.sink.Sink;
import java.util.List;

/**
 * A run changes no table that the flow does not name, and deletes from none that it does not say
 * to.
 */
final class Cascades {
  private Cascades() {}

  static void check(List<Sink.Write> writes, Diagnostics diagnostics) {
    List<Sink.TableWrite> deleting =
        writes.stream()
            .filter(Sink.TableWrite.class::isInstance)
            .map(Sink.TableWrite.class::cast)
            .filter(Sink.TableWrite::deletes)
            .toList();
    for (Sink.TableWrite write : deleting) {
      boolean empties = write.preparation().removesRows();
      for (Table.ForeignKey key : write.existing().map(Table::references).orElse(List.of())) {
        if (key.cascades() && deleting.stream().noneMatch(other -> covers(other, write, key))) {
          diagnostics
              .inStage(write.origin().stage())
              .report(
                  write.origin().span(),
                  (empties ? "emptying " : "deleting from ")
                      + write.table()
                      + " would change "
                      + key.from()
                      + " through its foreign key",
                  empties
                      ? "replace that table in this flow too, or use action: append"
                      : "delete from that table in this flow too, or say so with write: sql");
        }
      }
    }
  }

  private static boolean covers(
      Sink.TableWrite child, Sink.TableWrite parent, Table.ForeignKey key) {
    return child.connection().equals(parent.connection())
        && child.table().equals(key.from())
        && (child.preparation().removesRows() || !parent.preparation().removesRows());
  }
}
