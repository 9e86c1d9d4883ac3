a sort is stable, and its order passes through row-wise stages:
  given:
    runs:
      columns: {name: string, team: string, score: int32, age: int32, id: int32}
      key: [id]
      rows: [[a, x, 9, 20, 4], [b, x, 9, 30, 3], [c, x, 9, 30, 2], [d, x, 1, 40, 1], [e, x, 10, 50, 5]]
  stages:
    by_age: {type: sort, input: runs, by: [age DESCENDING]}
    by_score: {type: sort, input: by_age, by: ["`team` asc", score desc]}
    young: {type: filter, input: by_score, where: age < 50}
    names: {type: transformer, input: young, columns: {team: team, name: name}}
    best: {type: remove_duplicates, input: names, keys: [team]}
    again: {type: sort, input: by_score, by: [score]}
    again_names: {type: copy, input: again, columns: [team, name]}
    worst: {type: remove_duplicates, input: again_names, keys: [team]}
  expect:
    names: {columns: {team: string, name: string}, rows: [[x, a], [x, b], [x, c], [x, d]]}
    best: {columns: {team: string, name: string}, rows: [[x, c]]}
    worst: {columns: {team: string, name: string}, rows: [[x, d]]}

a decimal of undeclared precision sorts and breaks ties as a number:
  given:
    prices: {columns: {g: int32, price: decimal, name: string}, rows: [[1, 10, ten], [1, 9.5, less], [1, -2, debt], [1, -10, more debt]]}
  stages:
    sorted: {type: sort, input: prices, by: [price desc]}
    highest: {type: remove_duplicates, input: sorted, keys: [g]}
    lowest: {type: remove_duplicates, input: prices, keys: [g]}
    both: {type: funnel, inputs: [highest, lowest]}
    names: {type: copy, input: both, columns: [name]}
  expect:
    names: {columns: {name: string}, rows: [[ten], [more debt]]}
