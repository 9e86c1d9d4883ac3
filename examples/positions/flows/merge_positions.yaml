description: Merges the rows, so that the last of each key wins. Only orphans stay in staging.

stages:
  staged:
    type: source
    connection: warehouse
    table: staged_positions
    queue: true

  positions:
    type: copy
    input: staged
    columns: [sales_id, position_id, product, amount]

  # Its checks are the table's own: the foreign key and NOT NULL.
  facts:
    type: target
    input: positions
    connection: warehouse
    table: sales_positions
    write: upsert
