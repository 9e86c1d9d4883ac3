statistics skip NULLs, and NULL keys form one group:
  given:
    sales:
      columns: {region: string, units: int32, price: "decimal(6,2)", day: date, paid: boolean}
      rows:
        - [north, 1, 1.50, 2024-01-02, true]
        - [north, 2, null, 2024-01-01, false]
        - [north, 2, 2.25, null, null]
        - [null, 2147483647, null, null, true]
        - [null, 1, null, null, true]
        - [south, null, -0.05, 2023-12-31, null]
  stages:
    counted:
      type: aggregator
      input: sales
      group_by: [REGION]
      columns: {rows: Count(), priced: Count(price), units: Sum(units), price: Sum(price)}
    averaged:
      type: aggregator
      input: sales
      group_by: [region]
      columns:
        units: {value: Avg(units), type: "decimal(20,10)"}
        price: {value: Avg(price), type: "decimal(6,2)"}
    extremes:
      type: aggregator
      input: sales
      group_by: [region]
      columns: {first: Min(day), last: Max(day), all_paid: Min(paid), any_paid: Max(paid)}
    distinct: {type: aggregator, input: sales, group_by: [paid, region]}
  expect:
    counted:
      columns: {region: string, rows: int64, priced: int64, units: int64, price: "decimal(38,2)"}
      rows: [[north, 3, 2, 5, 3.75], [null, 2, 0, 2147483648, null], [south, 1, 1, null, -0.05]]
    averaged:
      columns: {region: string, units: "decimal(20,10)", price: "decimal(6,2)"}
      rows: [[north, 1.6666666667, 1.88], [null, 1073741824, null], [south, null, -0.05]]
    extremes:
      columns: {region: string, first: date, last: date, all_paid: boolean, any_paid: boolean}
      rows:
        - [north, 2024-01-01, 2024-01-02, false, true]
        - [null, null, null, true, true]
        - [south, 2023-12-31, 2023-12-31, null, null]
    distinct:
      columns: {paid: boolean, region: string}
      rows: [[true, north], [false, north], [null, north], [true, null], [null, south]]

expressions go inside and around statistics, and keys may be constant or absent:
  parameters: {bonus: {type: int32, default: 10}}
  given:
    scores:
      columns: {team: string, points: int32, weight: float}
      rows: [[a, 1, 0.5], [a, 4, 16777216], [b, 7, 1]]
  stages:
    derived:
      type: aggregator
      input: scores
      group_by: [team]
      columns:
        label: "UpCase(team) : Count()"
        spread: Max(points) - Min(points) + bonus
        high: Sum(If points > 3 Then 1 Else 0)
        weight: Sum(weight)
    tagged: {type: transformer, input: scores, columns: {two: 2, tag: "'all'", nothing: SetNull(), points: points}}
    constant: {type: aggregator, input: tagged, group_by: [two, tag, nothing], columns: {points: Sum(points), ones: Sum(1)}}
    whole: {type: aggregator, input: scores, columns: {rows: Count(), least: Min(team)}}
    no_statistic: {type: aggregator, input: scores, columns: {answer: bonus}}
  expect:
    derived:
      columns: {team: string, label: string, spread: int64, high: int64, weight: double}
      rows: [[a, A2, 13, 1, 16777216.5], [b, B1, 10, 1, 1]]
    constant:
      columns: {two: int32, tag: string, nothing: string, points: int64, ones: int64}
      rows: [[2, all, null, 12, 3]]
    whole: {columns: {rows: int64, least: string}, rows: [[3, a]]}
    no_statistic: {columns: {answer: int32}, rows: [[10]]}

a bad row is rejected alone, and a group that fails is rejected whole:
  given:
    parts:
      columns: {id: int32, kind: string, size: int32}
      key: [id]
      rows: [[1, a, 0], [2, a, 3], [3, null, 2], [4, null, -2], [5, b, 6]]
  stages:
    linked:
      type: aggregator
      input: parts
      group_by: [kind]
      columns:
        inverse: {value: Sum(6 / size), type: int32}
        share: {value: 12 / Sum(size), type: int32}
    dropped:
      type: aggregator
      input: parts
      group_by: [kind]
      on_error: drop
      columns: {share: {value: 12 / Sum(size), type: int32}}
    keyless: {type: aggregator, input: parts, columns: {share: 1 / (Sum(size) - 9)}}
    keyless_ids: {type: copy, input: keyless.rejects, columns: [id]}
  expect:
    linked: {columns: {kind: string, inverse: int32, share: int32}, rows: [[a, 2, 4], [b, 1, 2]]}
    linked.rejects:
      columns: {id: int32, kind: string, size: int32, error_code: string, error_text: string}
      rows:
        - [1, a, 0, division_by_zero, 'column "inverse": division by zero']
        - [3, null, 2, division_by_zero, 'column "share": division by zero']
        - [4, null, -2, division_by_zero, 'column "share": division by zero']
    dropped: {columns: {kind: string, share: int32}, rows: [[a, 4], [b, 2]]}
    keyless_ids: {columns: {id: int32}, rows: [[1], [2], [3], [4], [5]]}
