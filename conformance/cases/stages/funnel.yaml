columns match by name and take the type that holds them all:
  given:
    old:
      columns: {n: int16, amount: "decimal(4,2)", at: date, ratio: int32}
      rows: [[1, 99.25, 2024-01-01, 3], [1, 99.25, 2024-01-01, 3]]
    new:
      columns: {RATIO: double, at: timestamp, amount: "decimal(6,1)", N: int64}
      rows: [[0.5, "2024-02-02 10:00:00", 12345.5, 3000000000], [null, null, null, null]]
    none:
      columns: {n: int16, amount: "decimal(4,2)", at: date, ratio: int32}
      rows: []
  stages:
    all: {type: funnel, inputs: [old, none, new]}
    blank: {type: transformer, input: old, columns: {n: SetNull()}}
    numbers: {type: copy, input: new, columns: [n]}
    padded: {type: funnel, inputs: [blank, blank, numbers]}
    alone: {type: funnel, inputs: [numbers], kind: sequence}
  expect:
    all:
      columns: {n: int64, amount: "decimal(7,2)", at: timestamp, ratio: double}
      rows:
        - [1, 99.25, "2024-01-01 00:00:00", 3]
        - [1, 99.25, "2024-01-01 00:00:00", 3]
        - [3000000000, 12345.5, "2024-02-02 10:00:00", 0.5]
        - [null, null, null, null]
    padded: {columns: {n: int64}, rows: [[null], [null], [null], [null], [3000000000], [null]]}
    alone: {columns: {N: int64}, rows: [[3000000000], [null]]}

each kind of funnel gives its own order:
  given:
    early:
      columns: {id: int32, k: string, rank: int32, v: string}
      key: [id]
      rows: [[9, x, 2, e9], [8, x, 1, e8], [7, y, null, e7]]
    late:
      columns: {id: int32, k: string, rank: int32, v: string}
      key: [id]
      rows: [[1, x, 2, l1], [2, x, 0, l2], [3, y, 5, l3], [4, z, 1, l4], [5, z, 1, l5]]
  stages:
    backwards: {type: sort, input: late, by: [id desc]}
    continuous: {type: funnel, inputs: [early, backwards]}
    sequence: {type: funnel, inputs: [early, backwards, early], kind: sequence}
    sorted: {type: funnel, inputs: [early, backwards], kind: sort, by: [rank desc]}
    by_columns: {type: remove_duplicates, input: continuous, keys: [k]}
    first: {type: remove_duplicates, input: sequence, keys: [k]}
    last: {type: remove_duplicates, input: sequence, keys: [k], keep: last}
    keys: {type: aggregator, input: late, group_by: [k]}
    highest: {type: lookup, input: keys, references: [{input: sorted, keys: [k], columns: [v]}]}
  expect:
    by_columns:
      columns: {id: int32, k: string, rank: int32, v: string}
      rows: [[1, x, 2, l1], [3, y, 5, l3], [4, z, 1, l4]]
    first:
      columns: {id: int32, k: string, rank: int32, v: string}
      rows: [[8, x, 1, e8], [7, y, null, e7], [5, z, 1, l5]]
    last:
      columns: {id: int32, k: string, rank: int32, v: string}
      rows: [[9, x, 2, e9], [7, y, null, e7], [4, z, 1, l4]]
    highest: {columns: {k: string, v: string}, rows: [[x, e9], [y, l3], [z, l5]]}
