# A few rows would not do: DuckDB goes wrong only on a long run of values with no NULL among them.
decimals of more than 18 digits compare rightly over many rows:
  given:
    stored: {columns: {id: int32}, rows: []}
  stages:
    pairs:
      type: row_generator
      rows: 420
      columns:
        a: {type: "decimal(38,10)", limit: 19}
        b: {type: "decimal(38,10)", limit: 20}
        whole: {type: int64, limit: 19}
        cents: {type: "decimal(4,2)", limit: 20}
    compared:
      type: transformer
      input: pairs
      variables:
        seldom_null: If a = 19 And b = 20 Then SetNull() Else b
      columns:
        less: a < b
        same: a = b
        other: a <> b
        at_least: whole >= cents
        unknown: a < seldom_null
    counted:
      type: aggregator
      input: compared
      group_by: [less, same, other, at_least, unknown]
      columns: {pairs: Count()}
  expect:
    stored: {columns: {id: int32}, rows: []}
    counted:
      columns: {less: boolean, same: boolean, other: boolean, at_least: boolean, unknown: boolean, pairs: int64}
      rows:
        - [true, false, true, false, true, 209]
        - [true, false, true, false, null, 1]
        - [false, true, false, true, false, 20]
        - [false, false, true, true, false, 190]
