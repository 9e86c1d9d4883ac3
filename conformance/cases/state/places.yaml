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
