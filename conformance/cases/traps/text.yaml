text is equal only to the same code points, whatever its collation (T01):
  given:
    plain:
      columns: {s: string}
      rows: [[a], [A], [á], ["a "], [B], [😀], [😁], [_z], [ｚ]]
    blind:
      columns: {s: string}
      rows: [[a], [A], [á], ["a "], [B], [😀], [😁], [_z], [ｚ]]
      setup:
        postgres: ["CREATE COLLATION blind (provider = icu, locale = 'und-u-ks-level1', deterministic = false)"]
      stored_as: {postgres: {s: text COLLATE blind}, duckdb: {s: text COLLATE NOCASE.NOACCENT}}
  stages:
    equal: {type: filter, input: blind, where: "s = 'a' Or s In ('b', '😀')"}
    both: {type: funnel, inputs: [blind, plain]}
    grouped: {type: aggregator, input: both, group_by: [s], columns: {copies: Count()}}
    groups: {type: aggregator, input: grouped, group_by: [copies], columns: {groups: Count()}}
    unique: {type: remove_duplicates, input: blind, keys: [s]}
    joined: {type: join, inputs: [unique, blind, plain], keys: [s], nulls_match: true}
  expect:
    equal: {columns: {s: string}, rows: [[a], [😀]]}
    groups: {columns: {copies: int64, groups: int64}, rows: [[2, 9]]}
    joined: {columns: {s: string}, rows: [[a], [A], [á], ["a "], [B], [😀], [😁], [_z], [ｚ]]}

text sorts by code point (T02):
  given:
    plain:
      columns: {g: int32, s: string}
      rows: [[1, a], [1, A], [2, á], [2, B], [3, 😀], [3, ｚ], [4, _z], [4, Z], [5, "a "], [5, a]]
    blind:
      columns: {g: int32, s: string}
      rows: [[1, a], [1, B]]
      stored_as: {postgres: {s: text COLLATE "en-x-icu"}, duckdb: {s: text COLLATE NOCASE}}
  stages:
    ends: {type: aggregator, input: plain, columns: {least: Min(s), greatest: Max(s)}}
    below: {type: filter, input: plain, where: s < 'a'}
    sorted: {type: sort, input: plain, by: [s desc]}
    greatest: {type: remove_duplicates, input: sorted, keys: [g]}
    blind_ends: {type: aggregator, input: blind, columns: {least: Min(s), greatest: Max(s)}}
    blind_first: {type: remove_duplicates, input: blind, keys: [g]}
  expect:
    ends: {columns: {least: string, greatest: string}, rows: [[A, 😀]]}
    below: {columns: {g: int32, s: string}, rows: [[1, A], [2, B], [4, _z], [4, Z]]}
    greatest: {columns: {g: int32, s: string}, rows: [[1, a], [2, á], [3, 😀], [4, _z], [5, "a "]]}
    blind_ends: {columns: {least: string, greatest: string}, rows: [[B, a]]}
    blind_first: {columns: {g: int32, s: string}, rows: [[1, B]]}

a lookup misses text that differs in case or trailing spaces (T03):
  given:
    sought:
      columns: {s: string}
      rows: [[a], [A], ["a "]]
      setup:
        postgres: ["CREATE COLLATION blind (provider = icu, locale = 'und-u-ks-level2', deterministic = false)"]
      stored_as: {postgres: {s: text COLLATE blind}, duckdb: {s: text COLLATE NOCASE}}
    known: {columns: {s: string}, rows: [[a]]}
  stages:
    found: {type: lookup, input: sought, references: [{input: known, keys: [s], on_miss: reject}]}
    missed: {type: copy, input: found.rejects, columns: [s]}
  expect:
    found: {columns: {s: string}, rows: [[a]]}
    missed: {columns: {s: string}, rows: [[A], ["a "]]}

a fixed-width column loses its padding when it is read (T04):
  given:
    codes:
      columns: {id: int32, c: char(5), v: string(5)}
      rows: [[1, ab, "ab "], [2, "ab ", ab]]
      # DuckDB's tables do not remember that a column is of fixed width.
      source: {columns: {c: char(5)}}
  stages:
    shown: {type: transformer, input: codes, columns: {id: id, same: c = v, marked: "c : '|'"}}
    fixed: {type: aggregator, input: codes, group_by: [c], columns: {rows: Count()}}
    varying: {type: copy, input: codes, columns: [id, v]}
    joined: {type: join, inputs: [fixed, varying], keys: [[c, v]]}
    matches: {type: copy, input: joined, columns: [id, rows]}
  expect:
    shown: {columns: {id: int32, same: boolean, marked: string}, rows: [[1, false, "ab|"], [2, true, "ab|"]]}
    matches: {columns: {id: int32, rows: int64}, rows: [[2, 2]]}

a prefix that every value has does not let NULL through:
  given:
    t:
      columns: {id: int32, known: boolean not null}
      rows: [[1, true], [2, false]]
  stages:
    coded: {type: transformer, input: t, columns: {id: id, code: If known Then 'ab' Else SetNull()}}
    found:
      type: filter
      input: coded
      outputs: {alike: code Like 'a%', placed: "Index(code, 'a', 1) = 1", cut: "Left(code, 1) = 'a'"}
  expect:
    found.alike: {columns: {id: int32, code: string}, rows: [[1, ab]]}
    found.placed: {columns: {id: int32, code: string}, rows: [[1, ab]]}
    found.cut: {columns: {id: int32, code: string}, rows: [[1, ab]]}

a constant that is too long harms no row if there is none:
  given:
    t: {columns: {id: int32}, rows: []}
  stages:
    coded: {type: transformer, input: t, columns: {code: {value: "'abc'", type: string(2)}}}
  expect:
    coded: {columns: {code: string(2)}, rows: []}
