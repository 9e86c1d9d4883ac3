integers are computed in int64:
  columns: {a: int32, b: int32}
  expressions:
    a + b: int64
    a - b: int64
    a * b: int64
    a / b: decimal(20,10)
    Div(a, b): int64
    Mod(a, b): int64
    -a: int64
  rows:
    - [7, 2, 9, 5, 14, 3.5, 3, 1, -7]
    - [-7, 2, -5, -9, -14, -3.5, -3, -1, 7]
    - [7, -2, 5, 9, -14, -3.5, -3, 1, -7]
    - [2, 3, 5, -1, 6, 0.6666666667, 0, 2, -2]
    - [2147483647, 1, 2147483648, 2147483646, 2147483647, 2147483647, 2147483647, 0, -2147483647]
    - [-2147483648, -1, -2147483649, -2147483647, 2147483648, 2147483648, 2147483648, 0, 2147483648]
    - [1, 0, 1, 1, 0, error division_by_zero, error division_by_zero, error division_by_zero, -1]
    - [null, 0, null, null, null, null, null, null, null]
    - [1, null, null, null, null, null, null, null, -1]
