applying the captured changes to the earlier rows gives the later ones:
  given:
    old:
      columns: {id: int32, name: string, size: int16}
      key: [id]
      rows: [[1, same, null], [2, gone, 2], [3, case, 3], [4, emptied, 4], [5, filled, null]]
    new:
      columns: {id: int64, name: string, size: int32}
      key: [id]
      rows: [[1, same, null], [3, Case, 3], [4, emptied, null], [5, filled, 70000], [6, added, 6]]
  stages:
    changes: {type: change_capture, before: old, after: new, keys: [id]}
    rebuilt: {type: change_apply, before: old, changes: changes, keys: [id]}
    sizes:
      type: change_capture
      before: old
      after: new
      keys: [id]
      values: [size]
      keep: [copy, delete]
      codes: {copy: -1, delete: 9}
      code_column: how
  expect:
    changes:
      columns: {id: int64, name: string, size: int32, change_code: int8}
      rows: [[2, gone, 2, 2], [3, Case, 3, 3], [4, emptied, null, 3], [5, filled, 70000, 3], [6, added, 6, 1]]
    rebuilt:
      columns: {id: int64, name: string, size: int32}
      rows: [[1, same, null], [3, Case, 3], [4, emptied, null], [5, filled, 70000], [6, added, 6]]
    sizes:
      columns: {id: int64, name: string, size: int32, how: int8}
      rows: [[1, same, null, -1], [3, Case, 3, -1], [2, gone, 2, 9]]

NULL keys match, and repeated keys are paired off in order:
  given:
    old: {columns: {code: string, size: int32}, rows: [[null, 1], [a, 2], [a, 1], [a, 3], [b, 1]]}
    new: {columns: {code: string, size: int32, note: string}, rows: [[null, 2, p], [a, 1, q], [a, 5, r], [b, 1, s], [b, 1, t]]}
  stages:
    changes: {type: change_capture, before: old, after: new, values: [size]}
  expect:
    changes:
      columns: {code: string, size: int32, note: string, change_code: int8}
      rows: [[null, 2, p, 3], [a, 5, r, 3], [a, 3, null, 2], [b, 1, t, 1]]

changes that do not suit the earlier rows:
  given:
    old:
      columns: {id: int32, size: int32, note: string}
      key: [id]
      rows: [[1, 1, p], [2, 2, q], [3, 3, r], [4, 4, s], [5, 5, t]]
    changes:
      columns: {id: int32, size: int32, change_code: int32}
      rows: [[1, 10, 1], [1, 11, 3], [2, 99, 2], [3, 99, 0], [4, 4, 7], [5, 5, null], [8, 8, 3], [9, 9, 2]]
  stages:
    careful: {type: change_apply, before: old, changes: changes, keys: [id]}
    by_key: {type: change_apply, before: old, changes: changes, keys: [id], check_values: false, on_error: drop}
  expect:
    careful:
      columns: {id: int32, size: int32, note: string}
      rows: [[1, 10, null], [1, 11, p], [2, 2, q], [3, 3, r], [4, 4, s], [5, 5, t], [8, 8, null]]
    careful.rejects:
      columns: {id: int32, size: int32, change_code: int32, error_code: string, error_text: string}
      rows:
        - [4, 4, 7, invalid_value, 'column "change_code": it is not a change code']
        - [5, 5, null, invalid_value, 'column "change_code": it is not a change code']
    by_key:
      columns: {id: int32, size: int32, note: string}
      rows: [[1, 10, null], [1, 11, p], [3, 3, r], [4, 4, s], [5, 5, t], [8, 8, null]]
