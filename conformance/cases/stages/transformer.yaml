variables hide columns, and a derived column takes the place of a propagated one:
  parameters: {rate: {type: int32, default: 3}}
  given:
    items: {columns: {id: int32, n: int32, name: string}, rows: [[1, 2, a], [2, null, null]]}
  stages:
    derived:
      type: transformer
      input: items
      propagate: true
      variables:
        n: n * rate
        half: {value: n / 4, type: int32}
      columns: {extra: half, n: n, stored: items.n}
    swapped: {type: transformer, input: items, where: id = 1, columns: {id: n, n: id}}
    passed: {type: transformer, input: items, propagate: true}
  expect:
    derived:
      columns: {id: int32, n: int64, name: string, extra: int32, stored: int32}
      rows: [[1, 6, a, 2, 2], [2, null, null, null, null]]
    swapped: {columns: {id: int32, n: int32}, rows: [[2, 1]]}
    passed: {columns: {id: int32, n: int32, name: string}, rows: [[1, 2, a], [2, null, null]]}

an output derives only its own rows, and a row that fails for one goes to none:
  given:
    cells:
      columns: {kind: string, text: string}
      rows: [[number, "12"], [number, oops], [word, hello], [null, "7"]]
  stages:
    split:
      type: transformer
      input: cells
      propagate: true
      outputs:
        numbers: {where: kind = 'number', propagate: false, columns: {n: {value: text, type: int32}}}
        others: {otherwise: true}
        all: {columns: {kind: "NullToValue(kind, 'none')"}}
        late: {otherwise: true, where: kind = 'word'}
  expect:
    split.numbers: {columns: {n: int32}, rows: [[12]]}
    split.others: {columns: {kind: string, text: string}, rows: [[word, hello], [null, "7"]]}
    split.all: {columns: {kind: string, text: string}, rows: [[number, "12"], [word, hello], [none, "7"]]}
    split.late: {columns: {kind: string, text: string}, rows: []}
    split.rejects:
      columns: {kind: string, text: string, error_code: string, error_text: string}
      rows: [[number, oops, invalid_value, 'column "n": the text is not a valid int32']]
