a loop that counts is a series:
  given: &lists
    t:
      columns: {id: int32, list: string}
      key: [id]
      rows: [[2, ""], [1, "4;x;6"], [3, null], [4, "7"]]
  stages:
    split:
      type: transformer
      input: t
      variables: {items: "Dcount(list, ';')"}
      loop:
        while: "@ITERATION <= items"
        variables: {item: {value: "Field(list, ';', @ITERATION)", type: int32}}
      columns: {id: id, row: "@INROWNUM", turn: "@ITERATION", item: item, key: NextSurrogateKey()}
    why: {type: copy, input: split.rejects, columns: [id, error_code]}
    short:
      type: transformer
      input: t
      loop: {while: id / 2 > @ITERATION}
      columns: {id: id, turn: "@ITERATION"}
  expect:
    split:
      columns: {id: int32, row: int64, turn: int64, item: int32, key: int64}
      rows: [[1, 1, 1, 4, 1], [1, 1, 3, 6, 3], [4, 4, 1, 7, 4]]
    why:
      columns: {id: int32, error_code: string}
      rows: [[1, invalid_value]]
    short:
      columns: {id: int32, turn: int64}
      rows: [[3, 1], [4, 1]]

a loop with state of its own starts anew on each row:
  given: *lists
  stages:
    halved:
      type: transformer
      input: t
      loop:
        while: 8 / rest < 8
        variables: {rest: {value: "Div(rest, 2)", initial: id - 1, type: int32}}
      columns: {id: id, turn: "@ITERATION", rest: rest}
    why: {type: copy, input: halved.rejects, columns: [id, error_code]}
  engine: {everywhere: [halved], source: [why]}
  because: its loop does more than count
  expect:
    halved:
      columns: {id: int32, turn: int64, rest: int32}
      rows: [[3, 1, 1], [4, 1, 1]]
    why:
      columns: {id: int32, error_code: string}
      rows: [[1, division_by_zero]]

saved rows come out again when their group ends:
  given:
    t:
      columns: {id: int32, team: string, points: int32}
      rows: [[3, b, 30], [1, a, 1], [2, a, 3], [4, b, 10], [5, b, 60]]
  stages:
    sorted: {type: sort, input: t, by: [team]}
    shares:
      type: transformer
      input: sorted
      variables:
        saved: SaveInputRecord()
        sum: {value: If saved = 1 Then points Else sum + points, initial: 0, type: int32}
        closer: id
        turns: If LastRowInGroup(team) Then saved Else 0
      loop:
        while: "@ITERATION <= turns"
        variables: {place: GetSavedInputRecord()}
      columns: {id: id, place: place, closer: closer, share: {value: 100 * points / sum, type: int32}}
  engine: {everywhere: [shares]}
  because: its loop does more than count
  expect:
    shares:
      columns: {id: int32, place: int64, closer: int32, share: int32}
      rows: [[1, 1, 2, 25], [2, 2, 2, 75], [3, 1, 5, 30], [4, 2, 5, 10], [5, 3, 5, 60]]

a loop that would go round too often fails the run:
  given: *lists
  stages:
    endless: {type: transformer, input: t, on_error: drop, loop: {while: "@ITERATION <= (id - 1) * 2000000"}, where: "False", columns: {id: id}}
  expect: {endless: {columns: {id: int32}, rows: []}}
  fails: would go round more than 1,000,000 times, on 3 rows
