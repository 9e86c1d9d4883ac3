# Each flow copies a stored table too, so that mode source has a source to make the rows in.
# Random values follow the hash that docs/more-stages.md defines.
rows are generated in progressions and lists that start again after their end:
  parameters: {count: {type: int32, default: 4}}
  given:
    stored: {columns: {id: int32}, rows: []}
  stages:
    made:
      type: row_generator
      rows: ${count}
      columns:
        id: int32
        down: {type: int8, start: 5, step: -2, limit: 0}
        price: {type: "decimal(4,2)", start: 0.5, step: 0.25}
        day: {type: date, start: 2024-02-28, limit: 2024-03-01}
        week: {type: date, step: 7}
        label: {type: string, start: 9}
        real: {type: double, step: 0.5}
        colour: {values: [red, "it's", ""]}
        flag: {type: boolean, values: [true, false]}
    none: {type: row_generator, rows: 0, columns: {id: int64}}
    usual: {type: row_generator, columns: {id: int64}}
    end: {type: tail, input: usual, rows: 1}
    drawn:
      type: row_generator
      rows: 4
      columns:
        die: {type: int32, random: true, start: 1, limit: 6}
        other: {type: int32, random: true, start: 1, limit: 6}
        wide: {type: int64, random: true, limit: 999999999999, seed: 2000000000}
        side: {values: [heads, tails], random: true, seed: 3}
  expect:
    stored: {columns: {id: int32}, rows: []}
    made:
      columns: {id: int32, down: int8, price: "decimal(4,2)", day: date, week: date, label: string, real: double, colour: string, flag: boolean}
      rows:
        - [0, 5, 0.50, 2024-02-28, 1960-01-01, "9", 0, red, true]
        - [1, 3, 0.75, 2024-02-29, 1960-01-08, "10", 0.5, "it's", false]
        - [2, 1, 1.00, 2024-03-01, 1960-01-15, "11", 1, "", true]
        - [3, 5, 1.25, 2024-02-28, 1960-01-22, "12", 1.5, red, false]
    none: {columns: {id: int64}, rows: []}
    end: {columns: {id: int64}, rows: [[9]]}
    drawn:
      columns: {die: int32, other: int32, wide: int64, side: string}
      rows:
        - [1, 4, 288197077778, tails]
        - [5, 5, 873014258323, tails]
        - [1, 3, 385718841022, heads]
        - [2, 3, 778767593387, heads]

a long run of rows has every number once, and a sample of it is near its percentage:
  given:
    stored: {columns: {id: int32}, rows: []}
  stages:
    made: {type: row_generator, rows: 25000, columns: {id: {type: int64, start: 1}}}
    all: {type: aggregator, input: made, columns: {rows: Count(), total: Sum(id), top: Max(id)}}
    tenth: {type: sample, input: made, percent: 10, seed: 7}
    some: {type: aggregator, input: tenth, columns: {rows: Count(), total: Sum(id)}}
  expect:
    stored: {columns: {id: int32}, rows: []}
    all: {columns: {rows: int64, total: int64, top: int64}, rows: [[25000, 312512500, 25000]]}
    some: {columns: {rows: int64, total: int64}, rows: [[2470, 30646533]]}

columns are generated in the input's order, and a value past its type is a row error:
  given:
    names: {columns: {name: string}, rows: [[b], [null], [B], [b]]}
  stages:
    wider:
      type: column_generator
      input: names
      columns: {id: {type: int8, start: 125}, team: {values: [x, y]}}
  expect:
    wider:
      columns: {name: string, id: int8, team: string}
      rows: [[null, 125, x], [B, 126, y], [b, 127, x]]
    wider.rejects:
      columns: {name: string, error_code: string, error_text: string}
      rows: [[b, out_of_range, 'column "id": the value does not fit int8']]

a generated row that does not fit fails the run:
  given:
    stored: {columns: {id: int32}, rows: []}
  stages:
    made: {type: row_generator, rows: 129, columns: {id: int8}}
  fails: does not fit int8
  expect:
    stored: {columns: {id: int32}, rows: []}
    made: {columns: {id: int8}, rows: []}
