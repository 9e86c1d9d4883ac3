decimals sum exactly, and equal numbers share a group however they are spelled (T16):
  given:
    exact:
      columns: {amount: "decimal(17,0)", spelled: decimal}
      rows: [[10000000000000000, 1.0], [1, 1.00], [-10000000000000000, 1]]
    reals:
      columns: {f: double}
      rows: [[NaN], [NaN], ["0.0"], ["-0.0"], [1e308]]
  stages:
    total: {type: aggregator, input: exact, group_by: [spelled], columns: {amount: Sum(amount)}}
    groups: {type: aggregator, input: reals, group_by: [f], columns: {rows: Count()}}
    ends: {type: aggregator, input: reals, columns: {least: Min(f), greatest: Max(f)}}
    joined: {type: join, inputs: [reals, reals], keys: [f]}
    matches: {type: aggregator, input: joined, columns: {rows: Count()}}
  expect:
    total: {columns: {spelled: "decimal(38,10)", amount: "decimal(38,0)"}, rows: [[1, 1]]}
    groups: {columns: {f: double, rows: int64}, rows: [[NaN, 2], [0, 2], [1e308, 1]]}
    ends: {columns: {least: double, greatest: double}, rows: [[0, NaN]]}
    matches: {columns: {rows: int64}, rows: [[9]]}

a conversion never sees a row that an earlier stage removed (T18):
  given:
    cells: {columns: {kind: int32, text: string}, rows: [[1, "10"], [2, n/a], [1, "3"]]}
    kinds: {columns: {kind: int32}, rows: [[1]]}
  stages:
    numeric: {type: join, inputs: [cells, kinds], keys: [kind]}
    typed:
      type: transformer
      input: numeric
      columns:
        n: {value: text, type: int32}
        dead: {value: If kind > 5 Then 1 / 0 Else 0, type: int32}
    big: {type: filter, input: typed, where: n > 5}
  expect:
    big: {columns: {n: int32, dead: int32}, rows: [[10, 0]]}

arithmetic never overflows on a row that an earlier stage removed (T18):
  given:
    cells: {columns: {kind: int32, n: int64}, rows: [[1, 10], [2, 9000000000000000000], [1, 3]]}
    kinds: {columns: {kind: int32}, rows: [[1]]}
  stages:
    joined: {type: join, inputs: [cells, kinds], keys: [kind]}
    squared: {type: transformer, input: joined, columns: {square: n * n}}
    big: {type: filter, input: squared, where: square > 50}
    kept: {type: filter, input: cells, where: "Len(kind : 'x') + kind + kind = 4"}
    also_big: {type: filter, input: kept, where: n * n > 50}
    found: {type: lookup, input: joined, references: [{input: cells, keys: {n: n * n + 1}, columns: {other: kind}, on_miss: drop}]}
    filled: {type: transformer, input: joined, columns: {kind: kind, square: NullToZero(n * n)}}
    outer: {type: join, inputs: [cells, filled], kind: left, keys: [kind]}
    total: {type: aggregator, input: outer, columns: {square: Sum(square)}}
  expect:
    total: {columns: {square: int64}, rows: [[218]]}
    big: {columns: {square: int64}, rows: [[100]]}
    also_big: {columns: {kind: int32, n: int64}, rows: [[1, 10]]}
    found: {columns: {kind: int32, n: int64, other: int32}, rows: [[1, 3, 1]]}

an error counts though its column and its row are dropped later (T19):
  given:
    cells: {columns: {kind: int32, text: string}, rows: [[1, "10"], [2, n/a], [1, "3"]]}
  stages:
    typed: {type: transformer, input: cells, columns: {kind: kind, n: {value: text, type: int32}}}
    kinds: {type: copy, input: typed, columns: [kind]}
    ones: {type: filter, input: kinds, where: kind = 1}
  fails: 'on 1 row; sample value: "n/a"'
  expect:
    ones: {columns: {kind: int32}, rows: []}

NULL sorts first (T20):
  given:
    numbers: {columns: {g: int32, x: int32}, rows: [[0, 2], [0, null], [0, 1]]}
  stages:
    up: {type: sort, input: numbers, by: [x]}
    down: {type: sort, input: numbers, by: [x desc]}
    up_nulls_last: {type: sort, input: numbers, by: [x nulls last]}
    down_nulls_first: {type: sort, input: numbers, by: [x desc nulls first]}
    firsts:
      type: lookup
      input: last
      references:
        - {input: up, keys: [g], columns: {up: x}}
        - {input: down, keys: [g], columns: {down: x}}
        - {input: up_nulls_last, keys: [g], columns: {up_nulls_last: x}}
        - {input: down_nulls_first, keys: [g], columns: {down_nulls_first: x}}
    last: {type: remove_duplicates, input: down, keys: [g], keep: last}
  expect:
    firsts:
      columns: {g: int32, x: int32, up: int32, down: int32, up_nulls_last: int32, down_nulls_first: int32}
      rows: [[0, null, null, 2, 1, null]]

a NULL loses no rejected row, and no rows make no total (T21):
  given:
    numbers: {columns: {x: int32}, rows: [[2], [null], [1]]}
    sought: {columns: {x: int32}, rows: [[5]]}
  stages:
    big: {type: filter, input: numbers, where: x > 1}
    small: {type: copy, input: big.rejects, columns: [x]}
    found: {type: lookup, input: sought, references: [{input: numbers, keys: [x], on_miss: reject}]}
    missed: {type: copy, input: found.rejects, columns: [x]}
    total: {type: aggregator, input: found, columns: {rows: Count(), x: Sum(x)}}
  expect:
    big: {columns: {x: int32}, rows: [[2]]}
    small: {columns: {x: int32}, rows: [[1], [null]]}
    missed: {columns: {x: int32}, rows: [[5]]}
    total: {columns: {rows: int64, x: int64}, rows: []}

a NULL key of any type matches only NULL, in a full join too (T22):
  given:
    l:
      columns: {a: int32, n: int32, s: string, d: date, t: time, b: boolean, y: binary, f: double}
      rows:
        - [1, null, null, null, null, null, null, null]
        - [2, 0, "0", 2000-01-01, "00:00:00", false, "30", 0]
    r:
      columns: {z: int32, n: int32, s: string, d: date, t: time, b: boolean, y: binary, f: double}
      rows:
        - [1, null, null, null, null, null, null, null]
        - [3, 0, null, 2000-01-01, "00:00:00", false, "30", 0]
  stages:
    joined: {type: join, inputs: [l, r], kind: full, keys: [n, s, d, t, b, y, f], nulls_match: true}
    pairs: {type: copy, input: joined, columns: [a, z]}
  expect:
    pairs: {columns: {a: int32, z: int32}, rows: [[1, 1], [2, null], [null, 3]]}

a random source that two branches read is drawn once (T24):
  given:
    draws:
      columns: {id: int32, r: double}
      source: {sql: "SELECT id, random() AS r FROM draws", sql_mariadb: "SELECT id, rand() AS r FROM draws"}
      rows:
        [[1, 0], [2, 1], [3, 0], [4, 1], [5, 0], [6, 1], [7, 0], [8, 1], [9, 0], [10, 1],
         [11, 0], [12, 1], [13, 0], [14, 1], [15, 0], [16, 1], [17, 0], [18, 1], [19, 0], [20, 1]]
  stages:
    low: {type: filter, input: draws, where: r < 0.5}
    high: {type: filter, input: draws, where: r >= 0.5}
    both: {type: funnel, inputs: [low, high]}
    each: {type: aggregator, input: both, group_by: [id], columns: {copies: Count()}}
    total: {type: aggregator, input: each, group_by: [copies], columns: {rows: Count()}}
  expect:
    total: {columns: {copies: int64, rows: int64}, rows: [[1, 20]]}

without an order, the other columns decide which duplicate is first (T25):
  given:
    heap:
      columns: {id: int32, k: int32, v: string}
      rows: [[2, 1, x], [1, 1, y], [3, 1, z], [5, 2, b], [5, 2, null], [5, 2, B], [6, 3, c], [6, 3, c]]
    keys: {columns: {k: int32}, rows: [[1], [2]]}
  stages:
    first: {type: remove_duplicates, input: heap, keys: [k]}
    last: {type: remove_duplicates, input: heap, keys: [k], keep: last}
    found: {type: lookup, input: keys, references: [{input: heap, keys: [k], columns: [v]}]}
  expect:
    first: {columns: {id: int32, k: int32, v: string}, rows: [[1, 1, y], [5, 2, null], [6, 3, c]]}
    last: {columns: {id: int32, k: int32, v: string}, rows: [[3, 1, z], [5, 2, b], [6, 3, c]]}
    found: {columns: {k: int32, v: string}, rows: [[1, y], [2, null]]}

a name means the nearest column that has it (T26):
  given:
    numbers: {columns: {x: int32, g: int32}, rows: [[1, 0], [2, 0], [3, 0]]}
  stages:
    odd: {type: transformer, input: numbers, columns: {x: {value: "Mod(x, 2)", type: int32}, X: x, g: g}}
    groups: {type: aggregator, input: odd, group_by: [x], columns: {rows: Count(), total: Sum(X)}}
    sorted: {type: sort, input: odd, by: [x]}
    first: {type: remove_duplicates, input: sorted, keys: [g]}
    capital: {type: copy, input: first, columns: [X]}
  expect:
    groups: {columns: {x: int32, rows: int64, total: int64}, rows: [[0, 1, 2], [1, 2, 4]]}
    capital: {columns: {X: int32}, rows: [[2]]}

a lookup misses rightly when its input and its reference come from one stage:
  given:
    t:
      columns: {n: int32, k: int32 not null}
      rows: [[0, 5]]
  stages:
    divided: {type: transformer, input: t, columns: {q: 1 / n, other: k}}
    looked_up:
      type: lookup
      input: divided.rejects
      references: [{input: divided, keys: {other: k}, on_miss: reject, match: all}]
    missed: {type: copy, input: looked_up.rejects, columns: [k]}
  expect:
    missed: {columns: {k: int32}, rows: [[5]]}

rows that are repeated are read once, whatever follows:
  given:
    t:
      columns: {text: string not null, a: int32, b: int32}
      rows: [[2023-02-30, 1, 2]]
  stages:
    tall: {type: pivot, input: t, columns: {n: [a, b]}}
    day: {type: transformer, input: tall, columns: {day: MonthDayFromDate(NextValidDate(text))}}
  expect:
    day: {columns: {day: int32}, rows: [[1], [1]]}
