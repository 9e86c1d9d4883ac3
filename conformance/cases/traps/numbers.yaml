integer division truncates (T09):
  columns: {a: int32, b: int32}
  expressions:
    Div(a, b): int64
    Mod(a, b): int64
  rows:
    - [7, 2, 3, 1]
    - [-7, 2, -3, -1]
    - [7, -2, -3, 1]

division by zero and values outside a domain are row errors (T10):
  columns: {a: int32, b: int32}
  expressions:
    a / b: decimal(20,10)
    AsDouble(a) / b: double
    Ln(b): double
    Sqrt(b - 1): double
  rows:
    - [1, 0, error division_by_zero, error division_by_zero, error invalid_value, error invalid_value]
    - [1, 1, 1, 1, 0, 0]

operands are widened before they can overflow (T11):
  columns: {a: int32, b: int16, c: "decimal(6,1)", d: "decimal(18,2)"}
  expressions:
    a + 1: int64
    b * b: int64
    c: as decimal(4,1)
    d * d: decimal(36,4)
  rows:
    - [2147483647, 200, 12345.6, 1234567890123456.78, 2147483648, 40000, error out_of_range, 1524157875323883652796829976527.9684]
    - [-1, -32768, 999.9, -0.01, 0, 1073741824, 999.9, 0.0001]

overflow of the widest type fails the run (T11):
  given:
    t: {columns: {a: int64}, rows: [[9223372036854775807]]}
  stages:
    next: {type: transformer, input: t, columns: {a: a + 1}}
  expect:
    next: {columns: {a: int64}, rows: []}
  fails: overflow

decimal quotients and averages are exact (T12):
  given:
    t:
      columns: {k: int32, a: "decimal(18,2)"}
      rows: [[1, 1000000000000001], [2, 1], [2, 2], [2, 2]]
  stages:
    means: {type: aggregator, input: t, group_by: [k], columns: {mean: Avg(a), top: Max(a)}}
    thirds: {type: transformer, input: means, columns: {mean: mean, third: top / 3}}
  expect:
    thirds:
      columns: {mean: "decimal(38,10)", third: "decimal(26,10)"}
      rows: [[1000000000000001, 333333333333333.6666666667], [1.6666666667, 0.6666666667]]

halves of doubles round away from zero (T13):
  columns: {x: double}
  expressions:
    Round(x): double
    x: as int64
    Round(x, 2): decimal(38,2)
  rows:
    - [0.5, 1, 1, 0.5]
    - [2.5, 3, 3, 2.5]
    - [-2.5, -3, -3, -2.5]
    - [0.49999999999999994, 0, 0, 0.5]
    - [1.005, 1, 1, 1.01]
    - [1234567890123456.5, 1234567890123457, 1234567890123457, 1234567890123456.5]
  engine: {everywhere: [e3]}
  because: converting a double to a decimal

dates subtract as days and seconds are whole (T17):
  columns: {d: date, t: time, n: int32}
  expressions:
    d - '2024-02-28': int32
    d + 1: date
    WeekdayFromDate(d): int32
    SecondsFromTime(t): int32
    Log10(n): double
  rows:
    - [2024-03-01, "00:00:01.5", 100, 2, 2024-03-02, 5, 1, 2]
    - [2024-01-31, "00:00:59.9", 1, -28, 2024-02-01, 3, 59, 0]
    - [2024-03-03, "00:00:00", 1000, 4, 2024-03-04, 0, 0, 3]

a decimal key that no integer could hold matches none:
  given:
    wide: {columns: {k: "decimal(38,1)"}, rows: [[-9999999999999999999999999999], [1.5], [2]]}
    whole: {columns: {id: int32}, key: [id], rows: [[1], [2]]}
  stages:
    joined: {type: join, inputs: [wide, whole], keys: [[k, id]]}
  expect:
    joined: {columns: {k: "decimal(38,1)", id: int32}, rows: [[2, 2]]}
