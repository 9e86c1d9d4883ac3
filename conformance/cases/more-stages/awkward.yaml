columns of every family are compared, spread and numbered:
  given:
    old:
      columns: {id: int32, real: double, bytes: binary, at: timestamp, clock: time, flag: boolean}
      rows: [[1, NaN, "00ff", "2024-01-01 00:00:00.5", "10:00:00", true], [2, 1.5, "01", null, null, false]]
    new:
      columns: {id: int32, real: double, bytes: binary, at: timestamp, clock: time, flag: boolean}
      rows: [[1, NaN, "00ff", "2024-01-01 00:00:00.5", "10:00:00", true], [2, 1.5, "02", null, null, false]]
  stages:
    edits: {type: change_capture, before: old, after: new, keys: [id]}
    edited: {type: copy, input: edits, columns: [id, change_code]}
    by_all: {type: change_capture, before: old, after: new, values: []}
    swapped: {type: copy, input: by_all, columns: [bytes, change_code]}
    wide: {type: pivot, kind: vertical, input: old, columns: [real, bytes, clock], size: 2}
    stamped: {type: checksum, input: old, columns: [at, clock, flag], text_column: hashed}
    text: {type: copy, input: stamped, columns: [hashed]}
  expect:
    edited: {columns: {id: int32, change_code: int8}, rows: [[2, 3]]}
    swapped: {columns: {bytes: binary, change_code: int8}, rows: [["01", 2], ["02", 1]]}
    wide:
      columns: {real_1: double, real_2: double, bytes_1: binary, bytes_2: binary, clock_1: time, clock_2: time}
      rows: [[NaN, 1.5, "00ff", "01", "10:00:00", null]]
    text:
      columns: {hashed: string}
      rows: [['2024-01-01 00:00:00.5|10:00:00|true|'], ['\N|\N|false|']]

constant keys, empty inputs, a link met twice, and generated rows beside stored ones:
  given:
    items: {columns: {id: int32}, key: [id], rows: [[1], [2]]}
    empty: {columns: {id: int32}, rows: []}
  stages:
    flat: {type: transformer, input: items, columns: {one: 1, id: id}}
    total: {type: aggregator, input: flat, group_by: [one], columns: {id: Max(id)}}
    to_total: {type: change_capture, before: flat, after: total, keys: [one]}
    same: {type: change_capture, before: total, after: total, keys: [one], keep: [copy]}
    applied: {type: change_apply, before: total, changes: same, keys: [one]}
    ranked: {type: rank, input: flat, group_by: [one], by: [one]}
    filled: {type: change_capture, before: empty, after: items, keys: [id]}
    spread: {type: pivot, kind: vertical, input: empty, columns: [id], size: 1}
    made: {type: row_generator, rows: 3, columns: {id: int32, twice: {type: int32, step: 2}}}
    merged: {type: merge, inputs: [items, made], keys: [id]}
    crossed: {type: join, inputs: [made, made_again], kind: full, keys: [id]}
    made_again: {type: row_generator, rows: 1, columns: {id: {type: int32, start: 3}}}
  expect:
    to_total: {columns: {one: int32, id: int32, change_code: int8}, rows: [[1, 2, 3], [1, 2, 2]]}
    applied: {columns: {one: int32, id: int32}, rows: [[1, 2]]}
    ranked: {columns: {one: int32, id: int32, rank: int64}, rows: [[1, 1, 1], [1, 2, 1]]}
    filled: {columns: {id: int32, change_code: int8}, rows: [[1, 1], [2, 1]]}
    spread: {columns: {id_1: int32}, rows: []}
    merged: {columns: {id: int32, twice: int32}, rows: [[1, 2], [2, 4]]}
    merged.rejects_made: {columns: {id: int32, twice: int32}, rows: [[0, 0]]}
    crossed: {columns: {id: int32, twice: int32}, rows: [[0, 0], [1, 2], [2, 4], [3, null]]}

decimals of undeclared precision are ordered, compared and spread by value:
  given:
    old: {columns: {id: int32, amount: "decimal(6,2)"}, rows: [[1, 10.00], [2, 9.50]], source: {columns: {amount: decimal}}}
    new: {columns: {id: int32, amount: "decimal(6,1)"}, rows: [[1, 10.0], [2, 9.6]], source: {columns: {amount: decimal}}}
  stages:
    changes: {type: change_capture, before: old, after: new, keys: [id]}
    edited: {type: copy, input: changes, columns: [id, change_code]}
    amounts: {type: copy, input: old, columns: [amount, id]}
    greatest: {type: tail, input: amounts, rows: 1}
    its_id: {type: copy, input: greatest, columns: [id]}
    wide: {type: pivot, kind: vertical, input: amounts, columns: [amount], size: 2}
  expect:
    edited: {columns: {id: int32, change_code: int8}, rows: [[2, 3]]}
    its_id: {columns: {id: int32}, rows: [[1]]}
    wide: {columns: {amount_1: "decimal(38,10)", amount_2: "decimal(38,10)"}, rows: [[9.5, 10]]}
