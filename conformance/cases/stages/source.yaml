declared columns are converted, and a rejected row is as it was stored:
  given:
    raw:
      columns: {id: int32, amount: string, note: string}
      key: [id]
      rows: [[1, "1.25", a], [2, x, b], [3, null, c]]
      source: {columns: {AMOUNT: "decimal(4,1) not null"}}
    narrow:
      columns: {id: int32, size: int32, kind: string, unread: string}
      key: [id]
      rows: [[2, 5, k, a], [1, 7, k, b], [0, 40000, k, c]]
      source: {columns: {kind: string, size: int16}, propagate: false, on_error: drop}
    queried:
      columns: {id: int32, name: string}
      rows: [[1, "it's"]]
      source: {sql: "SELECT id, name FROM queried -- a last comment"}
  stages:
    earliest: {type: remove_duplicates, input: narrow, keys: [kind]}
  expect:
    raw: {columns: {id: int32, amount: "decimal(4,1)", note: string}, rows: [[1, 1.3, a]]}
    raw.rejects:
      columns: {id: int32, amount: string, note: string, error_code: string, error_text: string}
      rows:
        - [2, x, b, invalid_value, 'column "amount": the text is not a valid decimal(4,1)']
        - [3, null, c, null_value, 'column "amount": NULL is not allowed']
    narrow: {columns: {kind: string, size: int16}, rows: [[k, 5], [k, 7]]}
    earliest: {columns: {kind: string, size: int16}, rows: [[k, 7]]}
    queried: {columns: {id: int32, name: string}, rows: [[1, "it's"]]}
