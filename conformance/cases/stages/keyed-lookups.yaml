a lookup takes the first match, the last or all, within ranges on either link:
  given:
    orders:
      columns: {item: string, day: int32}
      rows: [[a, 10], [a, 10], [a, 20], [a, 99], [a, null], [b, 10]]
    prices:
      columns: {id: int32, item: string, since: int64, until: "decimal(4,1)"}
      key: [id]
      rows: [[1, a, 10, 20], [2, a, 5, 20.5], [3, a, null, 100], [4, b, 11, 12]]
    spans:
      columns: {name: string, low: string, high: string}
      key: [name]
      rows: [[upper, A, Z], [lower, a, b], [open, Z, null]]
  stages:
    first:
      type: lookup
      input: orders
      references:
        - input: prices
          keys: [item]
          ranges: {since: {at_most: day}, until: {above: day}}
          columns: [id]
          on_miss: reject
    last:
      type: lookup
      input: orders
      references:
        - input: prices
          keys: [item]
          ranges: {since: {at_most: day}, until: {at_least: day}}
          columns: [id]
          match: last
          on_miss: continue
    between:
      type: lookup
      input: spans
      references:
        - {input: prices, ranges: {item: {above: low, at_most: high}}, columns: [id], on_miss: continue}
    overlapping:
      type: lookup
      input: orders
      references:
        - input: prices
          ranges: {since: {below: day + 1, at_least: day - 10}, until: {above: day - 1}}
          columns: [id]
          match: all
          on_miss: drop
    every:
      type: lookup
      input: spans
      references: [{input: prices, keys: {item: DownCase(low)}, columns: [id], match: all, on_miss: continue}]
    ends: {type: aggregator, input: every, columns: {first: "First(name : id)", last: "Last(name : id)"}}
  expect:
    first:
      columns: {item: string, day: int32, id: int32}
      rows: [[a, 10, 1], [a, 10, 1], [a, 20, 2]]
    first.rejects:
      columns: {item: string, day: int32, error_code: string, error_text: string}
      rows:
        - [a, 99, lookup_miss, no row of "prices" matches]
        - [a, null, lookup_miss, no row of "prices" matches]
        - [b, 10, lookup_miss, no row of "prices" matches]
    last:
      columns: {item: string, day: int32, id: int32}
      rows: [[a, 10, 2], [a, 10, 2], [a, 20, 2], [a, 99, null], [a, null, null], [b, 10, null]]
    between:
      columns: {name: string, low: string, high: string, id: int32}
      rows: [[upper, A, Z, null], [lower, a, b, 4], [open, Z, null, null]]
    overlapping:
      columns: {item: string, day: int32, id: int32}
      rows: [[a, 10, 1], [a, 10, 2], [a, 10, 1], [a, 10, 2], [a, 20, 1], [b, 10, 1], [b, 10, 2]]
    every:
      columns: {name: string, low: string, high: string, id: int32}
      rows:
        - [lower, a, b, 1]
        - [lower, a, b, 2]
        - [lower, a, b, 3]
        - [open, Z, null, null]
        - [upper, A, Z, 1]
        - [upper, A, Z, 2]
        - [upper, A, Z, 3]
    ends: {columns: {first: string, last: string}, rows: [[lower1, upper3]]}

a miss and an unmet condition each have their own action:
  given:
    rows:
      columns: {id: int32, n: int32}
      rows: [[1, 6], [2, 3], [3, 0], [4, null]]
    known:
      columns: {k: int32, name: string}
      rows: [[1, one], [null, none]]
  stages:
    kept:
      type: lookup
      input: rows
      references:
        - {input: known, keys: {k: "Div(6, n)"}, nulls_match: true, condition: n <> 0, on_unmet: continue, on_miss: reject}
    dropped:
      type: lookup
      input: rows
      references:
        - {input: known, keys: {k: "Div(6, n)"}, condition: n <> 0, on_unmet: reject, on_miss: continue}
    strict:
      type: lookup
      input: rows
      references:
        - {input: known, keys: {k: id}, condition: n > 3, on_unmet: continue}
        - {input: known, ranges: {k: {below: n}}, columns: {again: name}, condition: name Is Null, on_unmet: drop, on_miss: drop}
    ranged:
      type: lookup
      input: rows
      references:
        - {input: known, ranges: {k: {below: n}}, columns: [name], condition: "id In (2, 3)", on_unmet: continue, on_miss: drop}
  expect:
    kept:
      columns: {id: int32, n: int32, name: string}
      rows: [[1, 6, one], [3, 0, null], [4, null, null]]
    kept.rejects:
      columns: {id: int32, n: int32, error_code: string, error_text: string}
      rows: [[2, 3, lookup_miss, no row of "known" matches]]
    dropped:
      columns: {id: int32, n: int32, name: string}
      rows: [[1, 6, one], [2, 3, null]]
    dropped.rejects:
      columns: {id: int32, n: int32, error_code: string, error_text: string}
      rows:
        - [3, 0, lookup_miss, the condition for "known" is not met]
        - [4, null, lookup_miss, the condition for "known" is not met]
    strict:
      columns: {id: int32, n: int32, name: string, again: string}
      rows: [[2, 3, null, one]]
    ranged:
      columns: {id: int32, n: int32, name: string}
      rows: [[1, 6, null], [2, 3, one], [4, null, null]]

by default an unmet condition fails the run, though a miss would not:
  given:
    rows: {columns: {k: int32}, rows: [[1], [2], [null]]}
    known: {columns: {k: int32}, rows: [[1]]}
  stages:
    checked: {type: lookup, input: rows, references: [{input: known, keys: [k], condition: k < 2, on_miss: continue}]}
  fails: 'the condition for "known" is not met, on 2 rows'
  expect:
    checked: {columns: {k: int32}, rows: []}

a miss fails the run only where the condition is met:
  given:
    rows: {columns: {k: string}, rows: [[a], [b], [c]]}
    known: {columns: {k: string}, rows: [[A]]}
  stages:
    checked:
      type: lookup
      input: rows
      references: [{input: known, keys: [k], ignore_case: true, condition: k <> 'b', on_unmet: continue}]
  fails: 'no row of "known" matches, on 1 row; sample value: "c"'
  expect:
    checked: {columns: {k: string}, rows: []}
