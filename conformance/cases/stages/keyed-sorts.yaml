a sort can be unique or unstable, and can flag where its keys change:
  given:
    rows:
      columns: {n: int32, id: int32, g: string, k: string}
      key: [id]
      rows: [[5, 1, y, b], [4, 2, y, A], [3, 3, y, a], [2, 4, null, b], [1, 5, x, null], [0, 6, x, null]]
    twins:
      columns: {k: int32}
      rows: [[1], [1], [2], [2]]
  stages:
    stable: {type: sort, input: rows, by: [k], ignore_case: true, unique: true}
    unstable: {type: sort, input: rows, by: [k], ignore_case: true, unique: true, stable: false}
    flagged:
      type: sort
      input: rows
      by: [g, k desc]
      ignore_case: [k]
      already_sorted: [g]
      key_change: new_key
      cluster_key_change: new_g
    grouped: {type: sort, input: rows, by: [g, n], already_grouped: [g], cluster_key_change: new_g}
    grouped_ends:
      type: aggregator
      input: grouped
      columns: {first: First(id), second: {value: First(id), where: id > 3}, last: Last(id), groups: Sum(new_g)}
    paired: {type: sort, input: twins, by: [k], key_change: new_key}
    leaders: {type: remove_duplicates, input: paired, keys: [k]}
  expect:
    stable:
      columns: {n: int32, id: int32, g: string, k: string}
      rows: [[5, 1, y, b], [4, 2, y, A], [1, 5, x, null]]
    unstable:
      columns: {n: int32, id: int32, g: string, k: string}
      rows: [[2, 4, null, b], [3, 3, y, a], [0, 6, x, null]]
    flagged:
      columns: {n: int32, id: int32, g: string, k: string, new_key: int8, new_g: int8}
      rows:
        - [2, 4, null, b, 1, 1]
        - [1, 5, x, null, 1, 1]
        - [0, 6, x, null, 0, 0]
        - [5, 1, y, b, 1, 1]
        - [4, 2, y, A, 1, 0]
        - [3, 3, y, a, 0, 0]
    grouped_ends:
      columns: {first: int32, second: int32, last: int32, groups: int64}
      rows: [[3, 4, 5, 3]]
    leaders: {columns: {k: int32, new_key: int8}, rows: [[1, 1], [2, 1]]}
