decimal results have a scale by rule:
  columns: {a: "decimal(6,2)", b: "decimal(5,3)"}
  expressions:
    a + b: decimal(8,3)
    a - b: decimal(8,3)
    a * b: decimal(11,5)
    a / b: decimal(17,10)
    Div(a, b): decimal(7,0)
    Mod(a, b): decimal(5,3)
    -a + +b * 2: decimal(8,3)
    "a * b : '|' : a / 8": string
  rows:
    - [7.50, 2.000, 9.5, 5.5, 15, 3.75, 3, 1.5, -3.5, "15.00000|0.9375000000"]
    - [-2.00, 3.000, 1, -5, -6, -0.6666666667, 0, -2, 8, "-6.00000|-0.2500000000"]
    - [9999.99, -0.001, 9999.989, 9999.991, -9.99999, -9999990, -9999990, 0, -9999.992, "-9.99999|1249.9987500000"]
    - [0.01, 20.480, 20.49, -20.47, 0.2048, 0.0004882813, 0, 0.01, 40.95, "0.20480|0.0012500000"]
    - [-0.01, 0, -0.01, -0.01, 0, error division_by_zero, error division_by_zero, error division_by_zero, 0.01, "0.00000|-0.0012500000"]
    - [null, 0, null, null, null, null, null, null, null, null]

decimals of 38 digits are exact:
  columns: {a: "decimal(38,0)", f: "decimal(38,38)"}
  expressions:
    a - Mod(a, 10): decimal(38,0)
    Div(a, 7): decimal(38,0)
    f / 3: decimal(38,38)
    Round(f): decimal(1,0)
    Round(f, 37): decimal(38,37)
    "a : ' ' : -f": string
    "(a > 0) : (a = -a) : (f <> 0.5) : (a In (1, 5))": string
    a: as int64
    f: as decimal(2,2)
  rows:
    - [99999999999999999999999999999999999999, 0.99999999999999999999999999999999999999, 99999999999999999999999999999999999990, 14285714285714285714285714285714285714, 0.33333333333333333333333333333333333333, 1, 1, "99999999999999999999999999999999999999 -0.99999999999999999999999999999999999999", truefalsetruefalse, error out_of_range, error out_of_range]
    - [-9223372036854775808, -0.5, -9223372036854775800, -1317624576693539401, -0.16666666666666666666666666666666666667, -1, -0.5, "-9223372036854775808 0.50000000000000000000000000000000000000", falsefalsetruefalse, -9223372036854775808, -0.5]
    - [5, 0.00000000000000000000000000000000000005, 0, 0, 0.00000000000000000000000000000000000002, 0, 0.0000000000000000000000000000000000001, "5 -0.00000000000000000000000000000000000005", truefalsetruetrue, 5, 0]
    - [0, 0, 0, 0, 0, 0, 0, "0 0.00000000000000000000000000000000000000", falsetruetruefalse, 0, 0]

products stop at 18 places and quotients at 10:
  columns: {a: "decimal(38,10)", b: "decimal(38,10)"}
  expressions:
    a * b: decimal(38,18)
    a / b: decimal(38,10)
    Mod(a, b): decimal(38,10)
  rows:
    - [0.0000000005, 0.0000000010, 0.000000000000000001, 0.5, 0.0000000005]
    - [-0.0000000007, 0.0000000007, 0, -1, 0]
    - [-1.0000000005, 1.0000000010, -1.000000001500000001, -0.9999999995, -1.0000000005]
    - [20000000000000000000, 3, 60000000000000000000, 6666666666666666666.6666666667, 2]
    - [999999999999999999.9999999999, 0.0000000001, 100000000, 9999999999999999999999999999, 0]

a product of factors with 38 places between them is rounded too:
  columns: {a: "decimal(38,20)"}
  expressions:
    a * a: decimal(38,20)
  rows:
    - [1.5, 2.25]
    - [0.00000000007071067812, 0.00000000000000000001]
    - [0.00000000007071067811, 0]
    - [-100000000.00000000000000000001, 10000000000000000.000000000002]
    - [null, null]
  engine: {duckdb: [e1]}
  because: decimals with so many places

rounding is half away from zero:
  columns: {x: "decimal(5,3)", n: int32}
  expressions:
    Round(x): decimal(3,0)
    Round(x, 2): decimal(5,2)
    Round(x, 5): decimal(5,3)
    Ceil(x): decimal(3,0)
    Floor(x): decimal(3,0)
    Abs(x): decimal(5,3)
    AsInteger(x): int64
    Abs(n) + Round(n, 2) + Floor(n): int64
  rows:
    - [2.345, 1, 2, 2.35, 2.345, 3, 2, 2.345, 2, 3]
    - [-2.5, -2147483648, -3, -2.5, -2.5, -2, -3, 2.5, -3, -2147483648]
    - [99.995, 0, 100, 100, 99.995, 100, 99, 99.995, 100, 0]
    - [-0.004, 0, 0, 0, -0.004, 0, -1, 0.004, 0, 0]
    - [null, null, null, null, null, null, null, null, null, null]

Max and Min give NULL where Greatest and Least skip it:
  columns: {a: int32, b: "decimal(3,1)", s: string, d: date}
  expressions:
    Max(a, b): decimal(11,1)
    Min(a, b): decimal(11,1)
    Greatest(a, b): decimal(11,1)
    Least(a, b): decimal(11,1)
    Max(s, 'a'): string
    Least(d, '2024-01-01'): date
  rows:
    - [1, 1.5, B, 2023-12-31, 1.5, 1, 1.5, 1, a, 2023-12-31]
    - [-1, -1.5, á, infinity, -1, -1.5, -1, -1.5, á, 2024-01-01]
    - [null, 2, null, null, null, null, 2, 2, null, 2024-01-01]
    - [3, null, "", -infinity, null, null, 3, 3, a, -infinity]
    - [null, null, 😀, null, null, null, null, null, 😀, 2024-01-01]

text in arithmetic has ten places:
  columns: {s: string}
  expressions:
    s + 1: decimal(38,10)
    StringToDecimal(s): decimal(38,10)
    "StringToDecimal(s) ": as decimal(5,2)
    AsInteger(s): int64
    Len(s) * '2': int64
  rows:
    - [" 1.5 ", 2.5, 1.5, 1.5, 2, 10]
    - ["-.125", 0.875, -0.125, -0.13, 0, 10]
    - ["0.00499999999", error too_many_places, 0.005, 0, 0, 26]
    - ["1.000000000000", 2, 1, 1, 1, 28]
    - ["1e2", error invalid_value, error invalid_value, error invalid_value, error invalid_value, 6]
    - [null, null, null, null, null, null]

a decimal of undeclared precision is settled before use:
  given:
    t:
      columns: {id: int32, u: decimal}
      key: [id]
      rows: [[1, 1.5], [2, -1234567890123456789012345678.0123456789], [3, 999.995], [4, null]]
  stages:
    sums: {type: transformer, input: t, columns: {id: id, next: u + 1, large: u > 2}}
    narrow: {type: transformer, input: t, columns: {id: id, u: {value: u, type: "decimal(5,2)"}}}
    failed: {type: transformer, input: narrow.rejects, columns: {id: id, code: "error_code : ''"}}
  expect:
    sums:
      columns: {id: int32, next: "decimal(38,10)", large: boolean}
      rows: [[1, 2.5, false], [2, -1234567890123456789012345677.0123456789, false], [3, 1000.995, true], [4, null, null]]
    narrow:
      columns: {id: int32, u: "decimal(5,2)"}
      rows: [[1, 1.5], [4, null]]
    failed:
      columns: {id: int32, code: string}
      rows: [[2, out_of_range], [3, out_of_range]]
