a row goes to the output that lists its value, and one that none lists is an error:
  given:
    orders:
      columns: {id: int32, status: string}
      rows: [[1, paid], [2, sent], [3, open], [4, void], [5, Paid], [6, null]]
  stages:
    routed:
      type: switch
      input: orders
      selector: status
      outputs: {done: [paid, sent], waiting: open}
      discard: [void]
    numbered: {type: switch, input: orders, selector: "Mod(id, 3)", outputs: {one: 1}, on_error: drop}
  expect:
    routed.done: {columns: {id: int32, status: string}, rows: [[1, paid], [2, sent]]}
    routed.waiting: {columns: {id: int32, status: string}, rows: [[3, open]]}
    routed.rejects:
      columns: {id: int32, status: string, error_code: string, error_text: string}
      rows:
        - [5, Paid, invalid_value, "the selector: no output takes the value"]
        - [6, null, invalid_value, "the selector: no output takes the value"]
    numbered.one: {columns: {id: int32, status: string}, rows: [[1, paid], [4, void]]}

a value that no output lists fails the run if nothing else is said:
  given:
    days: {columns: {day: date}, rows: [[2024-01-01], [2024-01-02]]}
  stages:
    routed: {type: switch, input: days, selector: day, outputs: {first: 2024-01-01}}
  fails: no output takes the value
  expect:
    routed.first: {columns: {day: date}, rows: []}
