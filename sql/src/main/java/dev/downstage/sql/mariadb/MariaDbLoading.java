package dev.downstage.sql.mariadb;

import dev.downstage.core.catalog.StoredColumn;
import dev.downstage.core.catalog.TableName;
import dev.downstage.core.type.Type;
import dev.downstage.sql.tree.Printer;
import dev.downstage.sql.tree.Sql;
import dev.downstage.sql.tree.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The statements by which rows reach MariaDB. */
public final class MariaDbLoading {
  private MariaDbLoading() {}

  /**
   * Takes tab-separated UTF-8 from the client. Bytes come as hexadecimal digits, and a bit would be
   * read as a byte, so those go through a variable.
   */
  public static SqlText loadData(TableName table, List<StoredColumn> columns) {
    List<Sql> fields = new ArrayList<>();
    List<Sql> settings = new ArrayList<>();
    for (StoredColumn column : columns) {
      Sql name = Sql.identifier(column.name());
      Sql variable = Sql.token("@field_" + fields.size());
      boolean isBytes = column.type().is(Type.Kind.BINARY);
      boolean mayBeBits =
          column.has(StoredColumn.Trait.CAST)
              && (column.type() instanceof Type.Exact || column.type().is(Type.Kind.BOOLEAN));
      fields.add(isBytes || mayBeBits ? variable : name);
      if (isBytes || mayBeBits) {
        settings.add(
            Sql.of(
                isBytes ? "{0} = unhex({1})" : "{0} = {2}",
                name,
                variable,
                MariaDbConversions.cast(variable, column.type())));
      }
    }
    SqlText load =
        MariaDbDialect.LEXICON.statement(
            "LOAD DATA LOCAL INFILE 'downstage' INTO TABLE {0} CHARACTER SET utf8mb4 ({1})",
            Sql.table(table), Sql.list(fields));
    return settings.isEmpty()
        ? load
        : SqlText.of(
                settings.stream()
                    .map(each -> Printer.print(each, MariaDbDialect.LEXICON).text())
                    .collect(Collectors.joining(", ", "SET ", "")))
            .after(load);
  }
}
