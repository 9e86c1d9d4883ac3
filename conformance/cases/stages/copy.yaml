columns are passed, picked, swapped and repeated, and the order outlives its key:
  given:
    people:
      columns: {id: int32, given: string, family: string}
      key: [id]
      rows: [[2, Ann, Lee], [1, Zoe, Lee], [3, null, null]]
  stages:
    same: {type: copy, input: people}
    picked: {type: copy, input: people, columns: [FAMILY, given]}
    swapped: {type: copy, input: people, columns: {given: family, family: given, again: given}}
    earliest: {type: remove_duplicates, input: swapped, keys: [given]}
  expect:
    same:
      columns: {id: int32, given: string, family: string}
      rows: [[1, Zoe, Lee], [2, Ann, Lee], [3, null, null]]
    picked: {columns: {family: string, given: string}, rows: [[Lee, Zoe], [Lee, Ann], [null, null]]}
    swapped:
      columns: {given: string, family: string, again: string}
      rows: [[Lee, Zoe, Zoe], [Lee, Ann, Ann], [null, null, null]]
    earliest:
      columns: {given: string, family: string, again: string}
      rows: [[Lee, Zoe, Zoe], [null, null, null]]
