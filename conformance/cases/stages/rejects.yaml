a row gets the first of its errors, and a new reason when it is rejected again:
  given:
    forms:
      columns: {age: string, code: string, id: int32}
      key: [id]
      rows: [["30", ab, 1], [old, toolong, 2], ["31", toolong, 3], ["32", null, 4]]
  stages:
    strict:
      type: transformer
      input: forms
      columns: {age: {value: age, type: int32}, code: {value: code, type: string(2) not null}}
    codes: {type: copy, input: strict.rejects, columns: [id, error_code]}
    retried: {type: transformer, input: strict.rejects, columns: {id: id, share: {value: 6 / (id - 3), type: int32}}}
    infallible: {type: sort, input: forms, by: [age]}
    merged: {type: funnel, inputs: [retried.rejects, infallible.rejects]}
    with_good: {type: funnel, inputs: [forms, merged]}
    reasons: {type: aggregator, input: with_good, group_by: [error_code], columns: {rows: Count()}}
    earliest: {type: remove_duplicates, input: strict.rejects, keys: [code]}
    earliest_ids: {type: copy, input: earliest, columns: [id]}
  expect:
    codes: {columns: {id: int32, error_code: string}, rows: [[2, invalid_value], [3, too_long], [4, null_value]]}
    retried: {columns: {id: int32, share: int32}, rows: [[2, -6], [4, 6]]}
    merged:
      columns: {age: string, code: string, id: int32, error_code: string, error_text: string}
      rows: [["31", toolong, 3, division_by_zero, 'column "share": division by zero']]
    reasons: {columns: {error_code: string, rows: int64}, rows: [[null, 4], [division_by_zero, 1]]}
    earliest_ids: {columns: {id: int32}, rows: [[2], [4]]}

an error that nothing takes fails the run before any target is made:
  given:
    forms: {columns: {age: string}, rows: [["30"], [young], [Old], [null]]}
  stages:
    typed: {type: transformer, input: forms, columns: {age: {value: age, type: int32}}}
  fails: 'stage "typed": column "age": the text is not a valid int32, on 2 rows; sample value: "Old"'
  expect:
    forms: {columns: {age: string}, rows: []}
    typed: {columns: {age: int32}, rows: []}
