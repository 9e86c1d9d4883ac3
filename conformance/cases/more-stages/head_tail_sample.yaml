head and tail follow the order, and break its ties on the other columns:
  given:
    items:
      columns: {name: string, size: int32}
      rows: [[b, 2], [a, 2], [null, 2], [B, 2], [c, null], [d, 9], [d, 9]]
  stages:
    sorted: {type: sort, input: items, by: [size desc]}
    first: {type: head, input: sorted, rows: 4}
    spaced: {type: head, input: sorted, skip: 1, period: 2, rows: 2}
    rest: {type: head, input: sorted, skip: 5, rows: all}
    none: {type: head, input: sorted, rows: 0}
    last: {type: tail, input: sorted, rows: 3}
    first_of_last: {type: head, input: last, rows: 1}
    last_of_first: {type: tail, input: first, rows: 1}
  expect:
    first: {columns: {name: string, size: int32}, rows: [[d, 9], [d, 9], [null, 2], [B, 2]]}
    spaced: {columns: {name: string, size: int32}, rows: [[d, 9], [B, 2]]}
    rest: {columns: {name: string, size: int32}, rows: [[b, 2], [c, null]]}
    none: {columns: {name: string, size: int32}, rows: []}
    last: {columns: {name: string, size: int32}, rows: [[a, 2], [b, 2], [c, null]]}
    first_of_last: {columns: {name: string, size: int32}, rows: [[a, 2]]}
    last_of_first: {columns: {name: string, size: int32}, rows: [[B, 2]]}

# The rows follow the hash that docs/more-stages.md defines.
a seed picks the same rows everywhere, in a sample stage or in a source:
  given:
    items:
      columns: {id: int32}
      rows: [[8], [15], [2], [9], [16], [3], [10], [17], [4], [11], [18], [5], [12], [19], [6], [13], [20], [7], [14], [1]]
    sampled:
      columns: {id: int32}
      rows: [[1], [2], [3], [4], [5], [6], [7], [8], [9], [10], [11], [12], [13], [14], [15], [16], [17], [18], [19], [20]]
      source: {sample: {percent: 30, seed: 5}}
    counted:
      columns: {id: int32}
      key: [id]
      rows: [[1], [2], [3], [4], [5], [6], [7], [8], [9], [10], [11], [12], [13], [14], [15], [16], [17], [18], [19], [20]]
      source: {sample: {rows: 3}}
    spaced:
      columns: {id: int32}
      rows: [[1], [2], [3], [4], [5]]
      source: {sample: {period: 2}}
  stages:
    some: {type: sample, input: items, percent: 30, seed: 5}
    capped: {type: sample, input: items, percent: 30, seed: 5, max_rows: 2}
    nothing: {type: sample, input: items, percent: 0}
    split: {type: sample, input: items, seed: 6, outputs: {train: 75, test: 25.0}}
    periodic: {type: sample, input: items, period: 6, max_rows: 2}
    four: {type: sample, input: items, rows: 4, seed: 2000000000}
  expect:
    some: {columns: {id: int32}, rows: [[2], [5], [7], [9], [11], [16], [20]]}
    sampled: {columns: {id: int32}, rows: [[2], [5], [7], [9], [11], [16], [20]]}
    capped: {columns: {id: int32}, rows: [[2], [5]]}
    nothing: {columns: {id: int32}, rows: []}
    split.train:
      columns: {id: int32}
      rows: [[2], [3], [4], [6], [7], [8], [9], [10], [11], [12], [13], [14], [15], [16], [19], [20]]
    split.test: {columns: {id: int32}, rows: [[1], [5], [17], [18]]}
    periodic: {columns: {id: int32}, rows: [[6], [12]]}
    spaced: {columns: {id: int32}, rows: [[2], [4]]}
    four: {columns: {id: int32}, rows: [[3], [8], [9], [19]]}
    counted: {columns: {id: int32}, rows: [[5], [7], [13]]}
