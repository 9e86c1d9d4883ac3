a branch that is not taken never fails:
  columns: {a: int64, b: int32, s: string}
  expressions:
    If b = 0 Then 0 Else Div(7, b): int64
    If b = 1 Then 1 / 0 Else 0: decimal(11,10)
    If b = 0 Then 0 Else Div(a * a, b): int64
    If IsValid('int32', s) Then AsInteger(s) Else If b = 0 Then -1 Else AsInteger(s): int64
    b <> 0 And 7 / b > 1: boolean
    b = 0 Or 7 / b > 1: boolean
    7 / b > 1 And b <> 0: boolean
    NullToValue(a, Div(7, b)): int64
    NullToValue(b, a * a): int64
  rows:
    - [3, 2, "12", 3, 0, 4, 12, true, true, true, 3, 2]
    - [9223372036854775807, 0, x, 0, 0, 0, -1, false, true, error division_by_zero, 9223372036854775807, 0]
    - [null, 0, null, 0, 0, 0, -1, false, true, error division_by_zero, error division_by_zero, 0]
    - [null, 1, x, 7, error division_by_zero, null, error invalid_value, true, true, true, 7, 1]
    - [4, null, "", null, 0, null, error invalid_value, null, null, null, 4, 16]

a value that cannot be NULL still fails:
  columns: {b: int32 not null, s: string not null}
  expressions:
    IsNull(1 / b): int8
    NullToZero(AsInteger(s)): int64
    IsValidDecimal(Sqrt(AsInteger(s) / b)): int8
    IsValidDecimal(If AsInteger(s) > 0 Then 1 / b Else 0): int8
    Div(AsInteger(s), b): int64
    If b = 0 Then Null Else b: as int32 not null
  rows:
    - [2, "8", 0, 8, 1, 1, 4, 2]
    - [0, "8", error division_by_zero, 8, 0, 0, error division_by_zero, error null_value]
    - [0, "-8", error division_by_zero, -8, 0, 1, error division_by_zero, error null_value]
    - [2, "-8", 0, -8, 0, 1, -4, 2]
    - [0, x, error division_by_zero, error invalid_value, 0, 0, error invalid_value, error null_value]

tests of validity fail no row:
  columns: {s: string}
  expressions:
    IsValid('int8', s): int8
    IsValid('decimal[4,1]', s): int8
    IsValid('date', s, '%dd/%mm/%yyyy'): int8
    Num(s): int8
    IsValidDate(StringToDate(s)): int8
    IsValidTime(s): int8
    IsValidTimestamp(StringToTimestamp(s)): int8
    IsValidDecimal(s): int8
  rows:
    - ["127", 1, 1, 0, 1, 0, 0, 0, 1]
    - ["128", 0, 1, 0, 1, 0, 0, 0, 1]
    - ["999.95", 0, 0, 0, 1, 0, 0, 0, 1]
    - ["1e3", 0, 0, 0, 1, 0, 0, 0, 0]
    - [29/02/2024, 0, 0, 1, 0, 0, 0, 0, 0]
    - [29/02/2023, 0, 0, 0, 0, 0, 0, 0, 0]
    - [2024-02-29, 0, 0, 0, 0, 1, 0, 1, 0]
    - ["2024-02-29 23:59:59", 0, 0, 0, 0, 0, 0, 1, 0]
    - ["23:59:59", 0, 0, 0, 0, 0, 1, 0, 0]
    - ["", 0, 0, 0, 0, 0, 0, 0, 0]
    - [null, 0, 0, 0, 0, 0, 0, 0, 0]
  engine: {mariadb: [e4]}
  because: MariaDB has no NaN

constants fail rows as columns do:
  columns: {k: int32, d: date}
  expressions:
    If k = 1 Then d + 9000000000 Else d: date
    If k = 2 Then DateOffsetByComponents(d, 2000000000, 0, 0) Else d: date
    If k = 1 Then DateFromComponents(2024, 13, k) Else DateFromComponents(2023, 2, 27 + k): date
    If k = 1 Then Sqrt(-1) Else If k = 2 Then Ln(0) Else 0 ^ 0: double
    If k = 1 Then StringToDate('soon') Else d: date
    If k = 1 Then Field('a', '', 1) Else If k = 2 Then Str('ab', 9000000000) Else Left('abc', 9000000000): string
    If k = 1 Then 300 Else 3: as int8
    If k = 1 Then AsInteger(1e30) Else Mod(k, -1): int64
  rows:
    - [0, 2024-01-01, 2024-01-01, 2024-01-01, 2023-02-27, 1, 2024-01-01, abc, 3, 0]
    - [1, 2024-01-01, error out_of_range, 2024-01-01, error invalid_value, error invalid_value, error invalid_value, error invalid_value, error out_of_range, error out_of_range]
    - [2, 2024-01-01, 2024-01-01, error out_of_range, error invalid_value, error invalid_value, 2024-01-01, error too_long, 3, 0]

constants from an earlier stage fail only the rows that use them:
  given:
    t: {columns: {id: int32}, key: [id], rows: [[1], [2], [3], [4], [5], [6], [7], [8]]}
  stages:
    fixed:
      type: transformer
      input: t
      columns: {id: id, zero: 0, large: 9000000000, word: "'x'", day: "StringToDate('9999-12-31')"}
    used:
      type: transformer
      input: fixed
      variables:
        exact: {value: "If id = 7 Then '1e300' Else '1.5'", type: decimal}
      columns:
        id: id
        value: >-
          If id = 1 Then 1 / zero Else If id = 2 Then StringToDecimal(word)
          Else If id = 3 Then YearFromDate(day + large)
          Else If id = 4 Then YearFromDate(DateFromComponents(2024, zero, id))
          Else If id = 5 Then AsInteger(Ln(zero)) Else If id = 6 Then Len(Str(word, large))
          Else exact + 0
    failed: {type: transformer, input: used.rejects, columns: {id: id, code: "error_code : ''"}}
  expect:
    used:
      columns: {id: int32, value: "decimal(38,10)"}
      rows: [[8, 1.5]]
    failed:
      columns: {id: int32, code: string}
      rows:
        - [1, division_by_zero]
        - [2, invalid_value]
        - [3, out_of_range]
        - [4, invalid_value]
        - [5, invalid_value]
        - [6, too_long]
        - [7, invalid_value]
