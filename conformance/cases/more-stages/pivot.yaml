columns become rows, NULLs included, and each row's stay together:
  given:
    years:
      columns: {shop: string, q1: int32, q2: int64, q3: int32, opened: date, closed: date}
      rows: [[b, 4, 5, 6, null, null], [a, 1, null, 3, 2020-01-01, 2021-01-01]]
  stages:
    quarters:
      type: pivot
      input: years
      index: quarter
      columns: {sales: [q1, q2, q3], event: [opened, closed]}
    middle: {type: head, input: quarters, skip: 2, rows: 2}
    one: {type: pivot, input: years, columns: {sales: [q1]}}
    narrow: {type: copy, input: one, columns: [sales]}
  expect:
    quarters:
      columns: {shop: string, quarter: int32, sales: int64, event: date}
      rows:
        - [a, 0, 1, 2020-01-01]
        - [a, 1, null, 2021-01-01]
        - [a, 2, 3, null]
        - [b, 0, 4, null]
        - [b, 1, 5, null]
        - [b, 2, 6, null]
    middle:
      columns: {shop: string, quarter: int32, sales: int64, event: date}
      rows: [[a, 2, 3, null], [b, 0, 4, null]]
    narrow: {columns: {sales: int32}, rows: [[1], [4]]}

rows become columns in order, and a larger group goes on in another row:
  given:
    sales:
      columns: {id: int32, shop: string, amount: int32, paid: boolean}
      key: [id]
      rows: [[3, a, 7, true], [1, a, 9, false], [2, a, null, true], [4, null, 2, null], [5, null, 1, false]]
  stages:
    wide: {type: pivot, kind: vertical, input: sales, group_by: [shop], columns: [amount, paid], size: 2, index: part}
    summed:
      type: pivot
      kind: vertical
      input: sales
      columns: [id]
      size: 3
      statistics: {amount: [sum, avg, min, max, count, first, last]}
  expect:
    wide:
      columns: {shop: string, part: int64, amount_1: int32, amount_2: int32, paid_1: boolean, paid_2: boolean}
      rows: [[a, 0, 9, null, false, true], [a, 1, 7, null, true, null], [null, 0, 2, 1, null, false]]
    summed:
      columns:
        id_1: int32
        id_2: int32
        id_3: int32
        amount_sum: int64
        amount_avg: decimal(38,10)
        amount_min: int32
        amount_max: int32
        amount_count: int64
        amount_first: int32
        amount_last: int32
      rows: [[1, 2, 3, 16, 8, 7, 9, 2, 9, 7], [4, 5, null, 3, 1.5, 1, 2, 2, 2, 1]]
