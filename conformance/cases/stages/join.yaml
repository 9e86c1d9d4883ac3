each kind keeps its side, and NULL keys match only when asked to:
  given:
    l: {columns: {k: int32, a: string}, rows: [[1, a1], [2, a2], [2, a3], [null, a4]]}
    r: {columns: {b: string, K: int32}, rows: [[b1, 2], [b2, 2], [b3, 0], [b4, null]]}
  stages:
    inner: {type: join, inputs: [l, r], keys: [k]}
    left: {type: join, inputs: [l, r], kind: left, keys: [k]}
    right: {type: join, inputs: [l, r], kind: right, keys: [k]}
    full: {type: join, inputs: [l, r], kind: full, keys: [k]}
    nulls: {type: join, inputs: [l, r], kind: left, keys: [k], nulls_match: true}
  expect:
    inner:
      columns: {k: int32, a: string, b: string}
      rows: [[2, a2, b1], [2, a2, b2], [2, a3, b1], [2, a3, b2]]
    left:
      columns: {k: int32, a: string, b: string}
      rows: [[2, a2, b1], [2, a2, b2], [2, a3, b1], [2, a3, b2], [1, a1, null], [null, a4, null]]
    right:
      columns: {k: int32, a: string, b: string}
      rows: [[2, a2, b1], [2, a2, b2], [2, a3, b1], [2, a3, b2], [0, null, b3], [null, null, b4]]
    full:
      columns: {k: int32, a: string, b: string}
      rows:
        [[2, a2, b1], [2, a2, b2], [2, a3, b1], [2, a3, b2],
         [1, a1, null], [null, a4, null], [0, null, b3], [null, null, b4]]
    nulls:
      columns: {k: int32, a: string, b: string}
      rows: [[2, a2, b1], [2, a2, b2], [2, a3, b1], [2, a3, b2], [1, a1, null], [null, a4, b4]]

keys of different types match by value:
  given:
    l:
      columns: {n: int32, day: date}
      rows: [[1, 2024-01-01], [2, 2024-01-02]]
    r:
      columns: {n: "decimal(4,1)", at: timestamp, real: double}
      rows: [[1.0, "2024-01-01 00:00:00", 2], [1.5, "2024-01-02 00:00:01", 1.25]]
  stages:
    both: {type: join, inputs: [l, r], kind: full, keys: [n, [day, at]]}
    whole: {type: copy, input: l, columns: {whole: n}}
    reals: {type: copy, input: r, columns: [real]}
    approximate: {type: join, inputs: [whole, reals], kind: right, keys: [[whole, real]]}
  expect:
    both:
      columns: {n: "decimal(11,1)", day: date, at: timestamp, real: double}
      rows:
        - [1, 2024-01-01, "2024-01-01 00:00:00", 2]
        - [2, 2024-01-02, null, null]
        - [1.5, null, "2024-01-02 00:00:01", 1.25]
    approximate: {columns: {whole: int32, real: double}, rows: [[2, 2], [null, 1.25]]}

a later input meets the key of whichever earlier input has the row:
  given:
    a: {columns: {k: int32, x: string}, rows: [[1, x1], [2, x2]]}
    b: {columns: {k: int32, y: string}, rows: [[2, y2], [3, y3]]}
    c: {columns: {k: int32, z: string}, rows: [[1, z1], [3, z3], [null, z0]]}
  stages:
    left: {type: join, inputs: [a, b, c], kind: left, keys: [k]}
    right: {type: join, inputs: [a, b, c], kind: right, keys: [k]}
    full: {type: join, inputs: [a, b, c], kind: full, keys: [k]}
    b_named: {type: copy, input: b, columns: {kb: k}}
    c_named: {type: copy, input: c, columns: {kc: k, z: z}}
    named: {type: join, inputs: [a, b_named, c_named], kind: full, keys: [[k, kb, kc]], nulls_match: true}
  expect:
    left:
      columns: {k: int32, x: string, y: string, z: string}
      rows: [[1, x1, null, z1], [2, x2, y2, null]]
    right:
      columns: {k: int32, x: string, y: string, z: string}
      rows: [[1, null, null, z1], [3, null, y3, z3], [null, null, null, z0]]
    full:
      columns: {k: int32, x: string, y: string, z: string}
      rows: [[1, x1, null, z1], [2, x2, y2, null], [3, null, y3, z3], [null, null, null, z0]]
    named:
      columns: {k: int32, x: string, kb: int32, kc: int32, z: string}
      rows: [[1, x1, null, 1, z1], [2, x2, 2, null, null], [null, null, 3, 3, z3], [null, null, null, null, z0]]

the missing side of an outer join is NULL, even where it was computed or constant:
  given:
    l: {columns: {k: int32 not null, a: string}, rows: [[1, null], [2, p]]}
    r: {columns: {k: int32 not null, b: string}, rows: [[2, null], [3, q]]}
  stages:
    lefts: {type: transformer, input: l, columns: {k: k, one: 1, a: "NullToValue(a, 'none')"}}
    rights: {type: transformer, input: r, columns: {k: k, two: 2, b: "NullToValue(b, 'none')"}}
    full: {type: join, inputs: [lefts, rights], kind: full, keys: [k]}
    unmatched: {type: filter, input: full, where: one Is Null Or two Is Null}
    small: {type: filter, input: lefts, where: k < 2}
    filtered_first: {type: join, inputs: [small, rights], kind: right, keys: [k]}
    ones: {type: copy, input: lefts, columns: [one]}
    twos: {type: copy, input: rights, columns: [two]}
    constants: {type: join, inputs: [ones, twos], kind: full, keys: [[one, two]]}
    crossed: {type: join, inputs: [ones, twos], kind: full, keys: []}
  expect:
    full:
      columns: {k: int32, one: int32, a: string, two: int32, b: string}
      rows: [[1, 1, none, null, null], [2, 1, p, 2, none], [3, null, null, 2, q]]
    unmatched:
      columns: {k: int32, one: int32, a: string, two: int32, b: string}
      rows: [[1, 1, none, null, null], [3, null, null, 2, q]]
    filtered_first:
      columns: {k: int32, one: int32, a: string, two: int32, b: string}
      rows: [[2, null, null, 2, none], [3, null, null, 2, q]]
    constants: {columns: {one: int32, two: int32}, rows: [[1, null], [1, null], [null, 2], [null, 2]]}
    crossed: {columns: {one: int32, two: int32}, rows: [[1, 2], [1, 2], [1, 2], [1, 2]]}
