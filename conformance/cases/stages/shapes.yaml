a link meets itself in joins, lookups and diamonds:
  given:
    staff:
      columns: {id: int32, boss: int32, pay: int32}
      key: [id]
      rows: [[1, null, 90], [2, 1, 50], [3, 1, 40], [4, 3, 10]]
  stages:
    itself: {type: join, inputs: [staff, staff], keys: [id, boss, pay]}
    chain:
      type: lookup
      input: staff
      references:
        - {input: staff, keys: {id: boss}, columns: {second: boss}, on_miss: continue}
        - {input: staff, keys: {id: second}, columns: {top_pay: pay}, on_miss: continue}
    teams: {type: aggregator, input: staff, group_by: [boss], columns: {best: Max(pay)}}
    beside: {type: join, inputs: [staff, teams], keys: [boss], nulls_match: true}
    parted: {type: filter, input: beside, where: pay = best}
    rejoined: {type: funnel, inputs: [parted, parted.rejects]}
    totals: {type: aggregator, input: rejoined, columns: {rows: Count(), best: Sum(best)}}
  expect:
    itself: {columns: {id: int32, boss: int32, pay: int32}, rows: [[2, 1, 50], [3, 1, 40], [4, 3, 10]]}
    chain:
      columns: {id: int32, boss: int32, pay: int32, second: int32, top_pay: int32}
      rows: [[1, null, 90, null, null], [2, 1, 50, null, null], [3, 1, 40, null, null], [4, 3, 10, 1, 90]]
    totals: {columns: {rows: int64, best: int64}, rows: [[4, 200]]}

a filter stays on its own side of a group or a window:
  given:
    bids: {columns: {id: int32, lot: string, price: int32}, key: [id], rows: [[1, a, 5], [2, a, 9], [3, b, 8], [4, b, 1]]}
  stages:
    opening: {type: remove_duplicates, input: bids, keys: [lot]}
    high_openings: {type: filter, input: opening, where: price > 6}
    high: {type: filter, input: bids, where: price > 6}
    first_high: {type: remove_duplicates, input: high, keys: [lot]}
    sums: {type: aggregator, input: bids, group_by: [lot], columns: {price: Sum(price)}}
    high_sums: {type: filter, input: sums, where: price > 9}
    sum_of_sums: {type: aggregator, input: sums, columns: {lots: Count(), price: Max(price)}}
  expect:
    high_openings: {columns: {id: int32, lot: string, price: int32}, rows: [[3, b, 8]]}
    first_high: {columns: {id: int32, lot: string, price: int32}, rows: [[2, a, 9], [3, b, 8]]}
    high_sums: {columns: {lot: string, price: int64}, rows: [[a, 14]]}
    sum_of_sums: {columns: {lots: int64, price: int64}, rows: [[2, 14]]}

every stage takes an empty input:
  given:
    none: {columns: {k: int32, a: string}, rows: []}
    some: {columns: {k: int32}, rows: [[1]]}
  stages:
    sorted: {type: sort, input: none, by: [a]}
    unique: {type: remove_duplicates, input: sorted, keys: [k]}
    derived: {type: transformer, input: unique, propagate: true, columns: {k: {value: 1 / 0, type: int32}}}
    grouped: {type: aggregator, input: derived, group_by: [k], columns: {a: Max(a)}}
    joined: {type: join, inputs: [grouped, some], kind: full, keys: [k]}
    found: {type: lookup, input: some, references: [{input: none, keys: {}, columns: [a], on_miss: continue}]}
    no_misses: {type: lookup, input: none, references: [{input: some, keys: [k]}]}
  expect:
    grouped: {columns: {k: int32, a: string}, rows: []}
    joined: {columns: {k: int32, a: string}, rows: [[1, null]]}
    found: {columns: {k: int32, a: string}, rows: [[1, null]]}
    no_misses: {columns: {k: int32, a: string}, rows: []}

names may hold quotes, be keywords or be very long, and a stage may have the name of a table:
  given:
    order lines:
      columns: {'say "hi"': string, it's: int32, select: int32, place: int32}
      rows: [[x, 1, 2, 7], [x, 3, 4, 7]]
    hidden:
      columns: {source: int32}
      rows: [[1], [3]]
  stages:
    source: {type: source, connection: db, table: order lines}
    'a "b"; --': {type: sort, input: source, by: ["it's desc"]}
    a stage whose name is longer than any that PostgreSQL will keep whole, one:
      type: transformer
      input: 'a "b"; --'
      columns:
        'say "hi"': '`say "hi"`'
        éééééééééééééééééééééééééééééééé one: "`it's`"
        éééééééééééééééééééééééééééééééé two: "`select`"
        place: place
    a stage whose name is longer than any that PostgreSQL will keep whole, two:
      type: remove_duplicates
      input: a stage whose name is longer than any that PostgreSQL will keep whole, one
      keys: ['say "hi"']
    Hidden:
      type: copy
      input: a stage whose name is longer than any that PostgreSQL will keep whole, two
      columns:
        'say "hi"': 'say "hi"'
        source: éééééééééééééééééééééééééééééééé one
        from: éééééééééééééééééééééééééééééééé two
        place: place
    with: {type: join, inputs: [Hidden, hidden], keys: [source]}
  expect:
    with: {columns: {'say "hi"': string, source: int32, from: int32, place: int32}, rows: [[x, 3, 4, 7]]}

columns that differ only in letter case stay apart:
  given:
    pairs: {columns: {x: int32, y: int32}, rows: [[1, 10], [2, 20]]}
  stages:
    twins: {type: copy, input: pairs, columns: {a: x, A: y}}
    reversed: {type: copy, input: pairs, columns: {A: x, a: y}}
    both: {type: funnel, inputs: [twins, reversed]}
    apart: {type: copy, input: both, columns: {small: a, capital: A}}
    found: {type: lookup, input: pairs, references: [{input: twins, keys: {a: x}}]}
    grouped: {type: aggregator, input: twins, group_by: [a, A], columns: {gap: A - a}}
    gaps: {type: copy, input: grouped, columns: [gap]}
  expect:
    apart: {columns: {small: int32, capital: int32}, rows: [[1, 10], [2, 20], [10, 1], [20, 2]]}
    found: {columns: {x: int32, y: int32, A: int32}, rows: [[1, 10, 10], [2, 20, 20]]}
    gaps: {columns: {gap: int64}, rows: [[9], [18]]}
