keys that ignore case group, join and repeat under one definite spelling:
  given:
    words:
      columns: {id: int32, word: string, tag: string}
      key: [id]
      rows: [[1, éa, x], [2, ÉA, X], [3, Éa, x], [4, οδος, x], [5, ΟΔΟΣ, x], [6, null, x], [7, "éa ", x]]
    known:
      columns: {word: string, n: int32}
      rows: [[éA, 10], [null, 20], [zz, 30]]
    more:
      columns: {word: string, m: int32}
      rows: [[ZZ, 1]]
  stages:
    grouped: {type: aggregator, input: words, group_by: [word], ignore_case: true, columns: {n: Count(), label: "word : '!'"}}
    one_key: {type: aggregator, input: words, group_by: [word, tag], ignore_case: [word], columns: {last: Last(id)}}
    ratio: {type: aggregator, input: words, group_by: [word], ignore_case: true, columns: {r: "Div(6, 3 - Count())"}}
    firsts: {type: remove_duplicates, input: words, keys: [word], ignore_case: true}
    lasts: {type: remove_duplicates, input: words, keys: [word, tag], ignore_case: [word], keep: last}
    joined: {type: join, inputs: [words, known, more], kind: full, keys: [word], ignore_case: true, nulls_match: true}
    right: {type: join, inputs: [words, known], kind: right, keys: [word], ignore_case: [word]}
    found:
      type: lookup
      input: words
      references: [{input: words, keys: [word], ignore_case: true, match: last, columns: {other: id}, on_miss: drop}]
  expect:
    grouped:
      columns: {word: string, n: int64, label: string}
      rows: [[ÉA, 3, ÉA!], [ΟΔΟΣ, 2, ΟΔΟΣ!], [null, 1, null], ["éa ", 1, "éa !"]]
    one_key:
      columns: {word: string, tag: string, last: int32}
      rows: [[Éa, x, 3], [ÉA, X, 2], [ΟΔΟΣ, x, 5], [null, x, 6], ["éa ", x, 7]]
    ratio:
      columns: {word: string, r: int64}
      rows: [[ΟΔΟΣ, 6], [null, 3], ["éa ", 3]]
    ratio.rejects:
      columns: {id: int32, word: string, tag: string, error_code: string, error_text: string}
      rows:
        - [1, éa, x, division_by_zero, 'column "r": division by zero']
        - [2, ÉA, X, division_by_zero, 'column "r": division by zero']
        - [3, Éa, x, division_by_zero, 'column "r": division by zero']
    firsts:
      columns: {id: int32, word: string, tag: string}
      rows: [[1, éa, x], [4, οδος, x], [6, null, x], [7, "éa ", x]]
    lasts:
      columns: {id: int32, word: string, tag: string}
      rows: [[2, ÉA, X], [3, Éa, x], [5, ΟΔΟΣ, x], [6, null, x], [7, "éa ", x]]
    joined:
      columns: {id: int32, word: string, tag: string, n: int32, m: int32}
      rows:
        - [1, éa, x, 10, null]
        - [2, ÉA, X, 10, null]
        - [3, Éa, x, 10, null]
        - [4, οδος, x, null, null]
        - [5, ΟΔΟΣ, x, null, null]
        - [6, null, x, 20, null]
        - [7, "éa ", x, null, null]
        - [null, zz, null, 30, 1]
    right:
      columns: {id: int32, word: string, tag: string, n: int32}
      rows: [[1, éA, x, 10], [2, éA, X, 10], [3, éA, x, 10], [null, null, null, 20], [null, zz, null, 30]]
    found:
      columns: {id: int32, word: string, tag: string, other: int32}
      rows: [[1, éa, x, 3], [2, ÉA, X, 3], [3, Éa, x, 3], [4, οδος, x, 5], [5, ΟΔΟΣ, x, 5], [7, "éa ", x, 7]]

# The row of each pair that comes first shows the order.
sorts and funnels order text without case, or as EBCDIC does:
  given:
    pairs:
      columns: {id: int32, pair: int32, word: string}
      key: [id]
      rows:
        - [1, 1, a]
        - [2, 1, B]
        - [3, 2, b]
        - [4, 2, B]
        - [5, 3, "1"]
        - [6, 3, Z]
        - [7, 4, A]
        - [8, 4, z]
        - [9, 5, "!"]
        - [10, 5, "."]
        - [11, 6, Ω]
        - [12, 6, "9"]
        - [13, 7, a]
        - [14, 7, é]
        - [15, 8, "'"]
        - [16, 8, '\']
        - [17, 9, a]
        - [18, 9, null]
  stages:
    blind: {type: sort, input: pairs, by: [word], ignore_case: true}
    ebcdic: {type: sort, input: pairs, by: [word nulls last], ebcdic: [word]}
    both: {type: funnel, inputs: [pairs, pairs], kind: sort, by: [word desc], ebcdic: true, ignore_case: true}
    blind_first: {type: aggregator, input: blind, group_by: [pair], columns: {id: First(id)}}
    ebcdic_first: {type: aggregator, input: ebcdic, group_by: [pair], columns: {id: First(id)}}
    both_first: {type: aggregator, input: both, group_by: [pair], columns: {id: First(id)}}
  expect:
    blind_first:
      columns: {pair: int32, id: int32}
      rows: [[1, 1], [2, 3], [3, 5], [4, 7], [5, 9], [6, 12], [7, 13], [8, 15], [9, 18]]
    ebcdic_first:
      columns: {pair: int32, id: int32}
      rows: [[1, 1], [2, 3], [3, 6], [4, 8], [5, 10], [6, 12], [7, 14], [8, 15], [9, 17]]
    both_first:
      columns: {pair: int32, id: int32}
      rows: [[1, 2], [2, 3], [3, 5], [4, 8], [5, 9], [6, 11], [7, 13], [8, 16], [9, 17]]

a locale is honoured in the engine:
  given:
    names:
      columns: {id: int32, name: string}
      key: [id]
      rows: [[1, Zorn], [2, ärlig], [3, berg], [4, "Ärlig"], [5, null], [6, "a\u0308rlig"], [7, arlig]]
    sought:
      columns: {name: string, n: int32}
      rows: [[ÄRLIG, 1]]
  stages:
    swedish: {type: sort, input: names, by: [name desc], locale: sv_SE, ignore_case: true, unique: true}
    ends: {type: aggregator, input: swedish, locale: sv, columns: {first: First(id), last: Last(name), n: Count(), top: Max(name)}}
    german:
      type: aggregator
      input: names
      locale: de
      columns: {least: Min(name), greatest: Max(name), different: CountDistinct(name)}
    joined: {type: join, inputs: [sought, names], keys: [name], locale: de, ignore_case: true}
    once: {type: remove_duplicates, input: names, keys: [name], locale: de, keep: last}
    after:
      type: lookup
      input: sought
      locale: de
      references: [{input: names, ranges: {name: {above: name}}, match: all, columns: [id]}]
  engine:
    everywhere: [swedish, ends, german, joined, once, after]
  because: comparing text by a locale
  expect:
    ends: {columns: {first: int32, last: string, n: int64, top: string}, rows: [[2, arlig, 5, ärlig]]}
    german: {columns: {least: string, greatest: string, different: int64}, rows: [[arlig, Zorn, 5]]}
    joined: {columns: {name: string, n: int32, id: int32}, rows: [[ÄRLIG, 1, 2], [ÄRLIG, 1, 4], [ÄRLIG, 1, 6]]}
    once:
      columns: {id: int32, name: string}
      rows: [[1, Zorn], [3, berg], [4, Ärlig], [5, null], [6, "a\u0308rlig"], [7, arlig]]
    after: {columns: {name: string, n: int32, id: int32}, rows: [[ÄRLIG, 1, 1], [ÄRLIG, 1, 3]]}

a stage's locale governs the comparisons in its expressions:
  given:
    t:
      columns: {id: int32, name: string}
      rows: [[1, apple], [2, Zebra], [3, ärlig], [4, null], [5, Banana]]
  stages:
    german: {type: filter, input: t, where: name < 'c', locale: de}
    swedish: {type: transformer, input: t, columns: {id: id, early: "name Between 'a' And 'c'"}, locale: sv}
  engine: {everywhere: [german, swedish]}
  because: comparing text by a locale
  expect:
    german: {columns: {id: int32, name: string}, rows: [[1, apple], [3, ärlig], [5, Banana]]}
    swedish:
      columns: {id: int32, early: boolean}
      rows: [[1, true], [2, false], [3, false], [4, null], [5, true]]
