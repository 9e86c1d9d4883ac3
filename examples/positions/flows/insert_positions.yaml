description: Inserts the good rows, and leaves the others in staging with their reasons.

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

  # Its checks are the table's own: the primary key, the foreign key and NOT NULL.
  facts:
    type: target
    input: positions
    connection: warehouse
    table: sales_positions
