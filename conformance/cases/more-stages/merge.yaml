the first master of a key takes its updates, keeps its own values, and unused updates are set apart:
  given:
    items:
      columns: {id: int32, name: string}
      rows: [[1, second], [1, first], [2, two], [3, three], [null, none]]
    prices:
      columns: {id: int64, name: string, price: int32}
      rows: [[1, other, 10], [9, nine, 90], [null, nil, 0]]
    stock:
      columns: {ID: int32, held: int32}
      rows: [[2, 5], [2, 6], [1, null]]
  stages:
    all: {type: merge, inputs: [items, prices, stock], keys: [id]}
    matched: {type: merge, inputs: [items, prices, stock], keys: [id], unmatched: drop, nulls_match: true}
    unique: {type: remove_duplicates, input: items, keys: [id]}
    priced: {type: merge, inputs: [unique, prices], keys: [id], unmatched: drop}
  expect:
    all:
      columns: {id: int32, name: string, price: int32, held: int32}
      rows:
        - [1, first, 10, null]
        - [1, second, null, null]
        - [2, two, null, 5]
        - [2, two, null, 6]
        - [3, three, null, null]
        - [null, none, null, null]
    all.rejects_prices:
      columns: {id: int64, name: string, price: int32}
      rows: [[9, nine, 90], [null, nil, 0]]
    all.rejects_stock: {columns: {ID: int32, held: int32}, rows: []}
    matched:
      columns: {id: int32, name: string, price: int32, held: int32}
      rows: [[1, first, 10, null], [2, two, null, 5], [2, two, null, 6], [null, none, 0, null]]
    matched.rejects_prices: {columns: {id: int64, name: string, price: int32}, rows: [[9, nine, 90]]}
    priced: {columns: {id: int32, name: string, price: int32}, rows: [[1, first, 10]]}
