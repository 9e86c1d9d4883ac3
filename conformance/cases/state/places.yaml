a row knows its place in the input and in its output:
  given:
    t:
      columns: {id: int32, region: string, shop: string}
      key: [id]
      rows: [[5, b, x], [1, a, x], [2, a, x], [3, a, null], [4, a, null], [6, null, x]]
  stages:
    sorted: {type: sort, input: t, by: [region, shop]}
    placed:
      type: transformer
      input: sorted
      outputs:
        all:
          columns: {id: id, n: "@INROWNUM", last: LastRow(), shop_ends: LastRowInGroup(shop), region_ends: LastRowInGroup(region)}
        even:
          where: Mod(id, 2) = 0
          columns: {id: id, n: "@OUTROWNUM", stage: DSStageName, part: "@NUMPARTITIONS"}
  expect:
    placed.all:
      columns: {id: int32, n: int64, last: int8, shop_ends: int8, region_ends: int8}
      rows: [[6, 1, 0, 1, 1], [3, 2, 0, 0, 0], [4, 3, 0, 1, 0], [1, 4, 0, 0, 0], [2, 5, 0, 1, 1], [5, 6, 1, 1, 1]]
    placed.even:
      columns: {id: int32, n: int64, stage: string, part: int32}
      rows: [[6, 1, placed, 1], [4, 2, placed, 1], [2, 3, placed, 1]]

surrogate keys go on from the highest, to the rows that ask:
  given:
    t:
      columns: {id: int32, known: int64}
      key: [id]
      rows: [[3, null], [1, null], [2, 7]]
    dimension:
      columns: {sk: int32}
      rows: [[7], [41], [null]]
    unused:
      columns: {sk: int32}
      rows: []
  stages:
    keyed:
      type: transformer
      input: t
      key_source: {connection: db, table: dimension, column: sk}
      columns: {id: id, sk: If IsNull(known) Then NextSurrogateKey() Else known}
    first: {type: surrogate_key, input: t, column: sk, key_source: {connection: db, table: unused, column: sk, start: 100}}
    plain: {type: surrogate_key, input: t, column: sk}
  expect:
    keyed:
      columns: {id: int32, sk: int64}
      rows: [[1, 42], [2, 7], [3, 43]]
    first:
      columns: {sk: int64, id: int32, known: int64}
      rows: [[100, 1, null], [101, 2, 7], [102, 3, null]]
    plain:
      columns: {sk: int64, id: int32, known: int64}
      rows: [[1, 1, null], [2, 2, 7], [3, 3, null]]

a random value is drawn once for a row, however often it is read:
  given:
    t:
      columns: {id: int32}
      rows: [[1], [2], [3], [4], [5], [6], [7], [8], [9], [10], [11], [12], [13], [14], [15], [16]]
  stages:
    tossed:
      type: transformer
      input: t
      variables: {r: Rand()}
      outputs:
        heads: {where: "Mod(r, 2) = 0", columns: {id: id, a: r, b: r, c: Random(), d: Rnd(3)}}
        tails: {otherwise: true, columns: {id: id, a: r, b: r, c: Random(), d: Rnd(3)}}
    all: {type: funnel, inputs: [tossed.heads, tossed.tails]}
    total:
      type: aggregator
      input: all
      columns: {ids: Sum(id), same: Min(a = b), other: Max(a <> c), varied: Min(a) < Max(a), small: "Min(d In (0, 1, 2))"}
  expect:
    total:
      columns: {ids: int64, same: boolean, other: boolean, varied: boolean, small: boolean}
      rows: [[136, true, true, true, true]]

keys are drawn from a sequence in order, for just the rows that ask:
  given:
    t:
      columns: {id: int32, known: int64}
      key: [id]
      rows: [[4, null], [3, 70], [2, null], [1, 90]]
      setup:
        postgres: [CREATE SEQUENCE some_keys, CREATE SEQUENCE all_keys, CREATE SEQUENCE no_keys]
        duckdb: [CREATE SEQUENCE some_keys, CREATE SEQUENCE all_keys, CREATE SEQUENCE no_keys]
        mariadb: [CREATE SEQUENCE some_keys, CREATE SEQUENCE all_keys, CREATE SEQUENCE no_keys]
  stages:
    keyed:
      type: transformer
      input: t
      key_source: {connection: db, sequence: some_keys}
      variables: {sk: If IsNull(known) Then NextSurrogateKey() Else known}
      outputs:
        all: {columns: {id: id, sk: sk}}
        again: {where: sk < 10, columns: {sk: sk}}
    backwards: {type: sort, input: t, by: [id desc]}
    every: {type: surrogate_key, input: backwards, column: sk, key_source: {connection: db, sequence: all_keys}}
    none: {type: filter, input: t, where: id > 9}
    nothing: {type: surrogate_key, input: none, column: sk, key_source: {connection: db, sequence: no_keys}}
  expect:
    keyed.all:
      columns: {id: int32, sk: int64}
      rows: [[1, 90], [2, 1], [3, 70], [4, 2]]
    keyed.again:
      columns: {sk: int64}
      rows: [[1], [2]]
    every:
      columns: {sk: int64, id: int32, known: int64}
      rows: [[1, 4, null], [2, 3, 70], [3, 2, null], [4, 1, 90]]
    nothing:
      columns: {sk: int64, id: int32, known: int64}
      rows: []

an output's row number limits it, and the rest go on to the next:
  given:
    t:
      columns: {id: int32}
      key: [id]
      rows: [[6], [5], [4], [3], [2], [1]]
  stages:
    split:
      type: transformer
      input: t
      outputs:
        even: {where: "Mod(id, 2) = 0 And @OUTROWNUM <= 2", columns: {id: id, n: "@OUTROWNUM"}}
        next: {otherwise: true, where: "@OUTROWNUM < 3", columns: {id: id}}
        rest: {otherwise: true, columns: {id: id}}
  expect:
    split.even: {columns: {id: int32, n: int64}, rows: [[2, 1], [4, 2]]}
    split.next: {columns: {id: int32}, rows: [[1], [3]]}
    split.rest: {columns: {id: int32}, rows: [[5], [6]]}
