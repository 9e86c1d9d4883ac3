legacy null processing rejects or drops a row whose NULL nothing handles:
  given: &people
    t:
      columns: {id: int32, name: string, note: string}
      key: [id]
      rows: [[1, ann, null], [2, null, x], [3, null, null], [4, bo, long]]
  stages:
    linked: &legacy
      type: transformer
      input: t
      nulls: reject
      columns:
        id: id
        name: If id = 3 Then 'none' Else UpCase(name)
        note: note
        handled: {value: "NullToValue(note, '-')", type: string(2), truncate: true}
    dropped: *legacy
    why: {type: copy, input: linked.rejects, columns: [id, error_code]}
  expect:
    linked: &kept
      columns: {id: int32, name: string, note: string, handled: string(2)}
      rows: [[1, ANN, null, "-"], [3, none, null, "-"], [4, BO, long, lo]]
    dropped: *kept
    why:
      columns: {id: int32, error_code: string}
      rows: [[2, null_value]]

an unhandled NULL can fail the run, whatever becomes of other errors:
  given: *people
  stages:
    strict: {type: transformer, input: t, nulls: fail, on_error: drop, columns: {n: 1 / (id - 2), name: UpCase(name)}}
  expect: {strict: {columns: {n: "decimal(11,10)", name: string}, rows: []}}
  fails: '"name" is NULL, and nothing handles that, on 1 row'

ForceError fails the run, although rejects are linked:
  given: *people
  stages:
    forced: {type: transformer, input: t, columns: {id: "If id > 3 Then ForceError('too high: ' : id) Else id"}}
  expect: {forced.rejects: {columns: {id: int32}, rows: []}}
  fails: 'it says: "too high: 4"'

an output may get fewer rows than its abort_after:
  given: *people
  stages:
    few: {type: transformer, input: t, where: IsNull(name), abort_after: 3, columns: {id: id}}
  expect: {few: {columns: {id: int32}, rows: [[2], [3]]}}

an output that reaches its abort_after fails the run:
  given: *people
  stages:
    few: {type: transformer, input: t, where: IsNull(name), abort_after: 2, columns: {id: id}}
  expect: {few: {columns: {id: int32}, rows: []}}
  fails: has reached its abort_after of 2
