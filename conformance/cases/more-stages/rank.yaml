ties share a rank, with or without a gap, or are broken by the order:
  given:
    scores:
      columns: {id: int32, team: string, points: int32}
      key: [id]
      rows: [[2, a, 9], [1, a, 9], [3, a, 5], [4, a, null], [5, null, 1], [6, null, 2], [7, B, 0]]
  stages:
    gaps: {type: rank, input: scores, group_by: [team], by: [points desc]}
    dense: {type: rank, input: gaps, group_by: [team], by: [points desc], kind: dense_rank, column: dense}
    each: {type: rank, input: dense, by: [team], kind: row_number, column: place}
    best: {type: rank, input: scores, group_by: [team], by: [points desc], top: 1}
    latest: {type: tail, input: best, rows: 1}
  expect:
    each:
      columns: {id: int32, team: string, points: int32, rank: int64, dense: int64, place: int64}
      rows:
        - [1, a, 9, 1, 1, 4]
        - [2, a, 9, 1, 1, 5]
        - [3, a, 5, 3, 2, 6]
        - [4, a, null, 4, 3, 7]
        - [5, null, 1, 2, 2, 1]
        - [6, null, 2, 1, 1, 2]
        - [7, B, 0, 1, 1, 3]
    best:
      columns: {id: int32, team: string, points: int32, rank: int64}
      rows: [[1, a, 9, 1], [2, a, 9, 1], [6, null, 2, 1], [7, B, 0, 1]]
    latest: {columns: {id: int32, team: string, points: int32, rank: int64}, rows: [[7, B, 0, 1]]}
