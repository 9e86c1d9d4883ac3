each step sees the columns as the one before left them, and a failed row is rejected as it came:
  given:
    raw:
      columns: {id: int32, qty: string, day: string, a: string, b: string, junk: int32}
      rows:
        - [1, "7", 31/01/2024, x, y, 0]
        - [2, n/a, null, null, "", 0]
        - [3, many, 01/02/2024, x, y, 0]
        - [4, null, 30/02/2024, x, y, 0]
  stages:
    clean:
      type: modify
      input: raw
      steps:
        - drop: [junk]
        - make_null: {qty: "'n/a'", b: "''"}
        - convert:
            qty: int16
            day: {value: "StringToDate(day, '%dd/%mm/%yyyy')"}
        - handle_null: {qty: -id}
        - rename: {quantity: qty, a: b, b: a}
    narrow: {type: modify, input: clean, steps: [keep: [quantity, id]]}
    why: {type: copy, input: clean.rejects, columns: [id, qty, junk, error_code]}
  expect:
    clean:
      columns: {id: int32, quantity: int16, day: date, b: string, a: string}
      rows: [[1, 7, 2024-01-31, x, y], [2, -2, null, null, null]]
    narrow: {columns: {quantity: int16, id: int32}, rows: [[7, 1], [-2, 2]]}
    why:
      columns: {id: int32, qty: string, junk: int32, error_code: string}
      rows: [[3, many, 0, invalid_value], [4, null, 0, invalid_value]]

a replacement for NULL can fail only the rows that need it:
  given:
    raw: {columns: {size: int16, spare: int32}, rows: [[1, 99999], [null, 5], [null, 99999]]}
  stages:
    filled: {type: modify, input: raw, on_error: drop, steps: [handle_null: {size: spare}]}
  expect:
    filled: {columns: {size: int16, spare: int32}, rows: [[1, 99999], [5, 5]]}

a replaced NULL makes text of a database's own type:
  given:
    t:
      columns: {id: string}
      stored_as: {postgres: {id: uuid}, mariadb: {id: uuid}, duckdb: {id: uuid}}
      rows: [[null], [00000000-0000-0000-0000-000000000001]]
  stages:
    filled: {type: modify, input: t, steps: [{handle_null: {id: "'none'"}}]}
  expect:
    filled:
      columns: {id: string}
      rows: [[none], [00000000-0000-0000-0000-000000000001]]
