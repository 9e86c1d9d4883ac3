first and last follow the primary key, and NULL keys are duplicates of each other:
  given:
    visits:
      columns: {who: string, note: string, day: int32, hour: int32}
      key: [hour, day]
      rows: [[a, p, 1, 9], [null, q, 5, 2], [a, r, 2, 8], [b, s, 3, 3], [null, t, 4, 2], [a, u, 3, 9]]
  stages:
    hidden: {type: copy, input: visits, columns: [who, note]}
    first: {type: remove_duplicates, input: hidden, keys: [who]}
    last: {type: remove_duplicates, input: hidden, keys: [who, WHO], keep: last}
    by_part_of_key: {type: remove_duplicates, input: visits, keys: [hour]}
    tagged: {type: transformer, input: first, columns: {one: 1, note: note}}
    by_constant: {type: remove_duplicates, input: tagged, keys: [one], keep: last}
  expect:
    first: {columns: {who: string, note: string}, rows: [[a, r], [b, s], [null, t]]}
    last: {columns: {who: string, note: string}, rows: [[a, u], [b, s], [null, q]]}
    by_part_of_key:
      columns: {who: string, note: string, day: int32, hour: int32}
      rows: [[null, t, 4, 2], [b, s, 3, 3], [a, r, 2, 8], [a, p, 1, 9]]
    by_constant: {columns: {one: int32, note: string}, rows: [[1, r]]}

a join drops the order, and a key that was unique before a join or a funnel is not after it:
  given:
    heads: {columns: {v: string, g: int32, id: int32}, key: [id], rows: [[z, 1, 1], [a, 1, 2]]}
    lines: {columns: {id: int32, line: int32}, rows: [[1, 2], [1, 1], [2, 3]]}
  stages:
    joined: {type: join, inputs: [heads, lines], keys: [id]}
    by_group: {type: remove_duplicates, input: joined, keys: [g]}
    by_id: {type: remove_duplicates, input: joined, keys: [id]}
    twice: {type: funnel, inputs: [heads, heads]}
    once: {type: remove_duplicates, input: twice, keys: [id]}
    flattened: {type: transformer, input: heads, propagate: true, columns: {id: 0}}
    replaced: {type: remove_duplicates, input: flattened, keys: [id]}
  expect:
    by_group: {columns: {v: string, g: int32, id: int32, line: int32}, rows: [[a, 1, 2, 3]]}
    by_id: {columns: {v: string, g: int32, id: int32, line: int32}, rows: [[z, 1, 1, 1], [a, 1, 2, 3]]}
    once: {columns: {v: string, g: int32, id: int32}, rows: [[z, 1, 1], [a, 1, 2]]}
    replaced: {columns: {v: string, g: int32, id: int32}, rows: [[z, 1, 0]]}
