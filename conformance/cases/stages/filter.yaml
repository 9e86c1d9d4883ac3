a row goes to every output that it matches, or only to the first:
  given:
    numbers: {columns: {n: int32}, rows: [[1], [5], [5], [12], [null]]}
  stages:
    every: {type: filter, input: numbers, outputs: {big: n > 10, some: n > 3}}
    first: {type: filter, input: numbers, first_match: true, outputs: {big: n > 10, some: n > 3, rest: 1 = 1}}
    never: {type: filter, input: numbers, where: 1 = 0}
  expect:
    every.big: {columns: {n: int32}, rows: [[12]]}
    every.some: {columns: {n: int32}, rows: [[5], [5], [12]]}
    every.rejects:
      columns: {n: int32, error_code: string, error_text: string}
      rows: [[1, null, null], [null, null, null]]
    first.big: {columns: {n: int32}, rows: [[12]]}
    first.some: {columns: {n: int32}, rows: [[5], [5]]}
    first.rest: {columns: {n: int32}, rows: [[1], [null]]}
    first.rejects: {columns: {n: int32, error_code: string, error_text: string}, rows: []}
    never: {columns: {n: int32}, rows: []}

a condition fails only on the rows that it is tested on:
  given:
    numbers: {columns: {n: int32}, rows: [[0], [2], [6], [null]]}
  stages:
    first: {type: filter, input: numbers, first_match: true, outputs: {zero: n = 0, small: 6 / n > 1}}
    every: {type: filter, input: numbers, outputs: {zero: n = 0, small: 6 / n > 1}}
    dropping: {type: filter, input: numbers, where: Not (6 / n > 1), on_error: drop}
  expect:
    first.zero: {columns: {n: int32}, rows: [[0]]}
    first.small: {columns: {n: int32}, rows: [[2]]}
    every.zero: {columns: {n: int32}, rows: []}
    every.rejects:
      columns: {n: int32, error_code: string, error_text: string}
      rows: [[0, division_by_zero, "the condition: division by zero"], [6, null, null], [null, null, null]]
    dropping: {columns: {n: int32}, rows: [[6]]}
