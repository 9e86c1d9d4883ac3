the previous row, key changes, counters, totals and kept values are windows:
  given: &sales
    t:
      columns: {id: int32, shop: string, amount: "decimal(5,2)"}
      key: [id]
      rows: [[4, b, null], [1, a, 1.50], [2, a, 2.25], [3, b, 10], [5, b, 1], [6, c, -3]]
  stages:
    run:
      type: transformer
      input: t
      variables:
        changed: shop <> last_shop
        n: {value: If changed Then 1 Else n + 1, initial: 0, type: int32}
        subtotal: {value: If changed Then amount Else subtotal + amount, initial: 0, type: "decimal(9,2)"}
        total_before: balance
        balance: {value: balance - NullToZero(amount) + 1, initial: 100, type: "decimal(9,2)"}
        large: {value: If amount > 2 Then shop Else large, initial: "'none'", type: string}
        last_shop: {value: shop, initial: "", type: string}
      columns: {id: id, changed: changed, n: n, subtotal: subtotal, before: total_before, balance: balance, large: large}
  expect:
    run:
      columns: {id: int32, changed: boolean, n: int32, subtotal: "decimal(9,2)", before: "decimal(9,2)", balance: "decimal(9,2)", large: string}
      rows:
        - [1, true, 1, 1.50, 100, 99.50, none]
        - [2, false, 2, 3.75, 99.50, 98.25, a]
        - [3, true, 1, 10, 98.25, 89.25, b]
        - [4, false, 2, null, 89.25, 90.25, b]
        - [5, false, 3, null, 90.25, 90.25, b]
        - [6, true, 1, -3, 90.25, 94.25, b]

any other state runs in the row pass, with pushdown on both sides:
  given: *sales
  stages:
    known: {type: filter, input: t, where: amount Is Not Null}
    run:
      type: transformer
      input: known
      variables:
        list: {value: "list : shop", initial: "'>'", type: string}
        doubled: {value: doubled * 2 + amount, initial: 0, type: int64}
        one: {value: other + 1, initial: 0, type: int32}
        other: {value: one * 2, initial: 0, type: int32}
      columns: {n: "@INROWNUM", list: list, doubled: doubled, other: other, last: LastRow(), key: NextSurrogateKey()}
    late: {type: filter, input: run, where: n > 1}
  engine: {everywhere: [run], source: [late]}
  because: depends on its own last value
  expect:
    late:
      columns: {n: int64, list: string, doubled: int64, other: int32, last: int8, key: int64}
      rows: [[2, ">aa", 6, 6, 0, 2], [3, ">aab", 22, 14, 0, 3], [4, ">aabb", 45, 30, 0, 4], [5, ">aabbc", 87, 62, 1, 5]]

a row that fails leaves the variables as they were:
  given: *sales
  stages:
    run:
      type: transformer
      input: t
      variables:
        n: {value: n + 1, initial: 0, type: int32}
        total: {value: total + amount, initial: 0, type: "decimal(3,2) not null"}
      columns: {id: id, n: n, total: total}
    why: {type: copy, input: run.rejects, columns: [id, error_code]}
  engine: {everywhere: [run], source: [why]}
  because: must leave its variables as they were
  expect:
    run:
      columns: {id: int32, n: int32, total: "decimal(3,2)"}
      rows: [[1, 1, 1.50], [2, 2, 3.75], [5, 3, 4.75], [6, 4, 1.75]]
    why:
      columns: {id: int32, error_code: string}
      rows: [[3, out_of_range], [4, null_value]]
