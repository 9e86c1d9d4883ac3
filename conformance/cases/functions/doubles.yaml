doubles carry NaN and the infinities:
  columns: {x: double, y: double}
  expressions:
    x + y: double
    x - y: double
    x * y: double
    x / y: double
    Div(x, y): double
    -x: double
    "(x = y) : (x > y)": string
    Max(x, y): double
  rows:
    - [7.5, 2, 9.5, 5.5, 15, 3.75, 3, -7.5, falsetrue, 7.5]
    - [-0.0, 0, 0, 0, 0, error division_by_zero, error division_by_zero, 0, truefalse, 0]
    - [NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN, truefalse, NaN]
    - [NaN, Infinity, NaN, NaN, NaN, NaN, NaN, NaN, falsetrue, NaN]
    - [Infinity, -Infinity, NaN, Infinity, -Infinity, NaN, NaN, -Infinity, falsetrue, Infinity]
    - [1, Infinity, Infinity, -Infinity, Infinity, 0, 0, -1, falsefalse, Infinity]
    - [Infinity, 0, Infinity, Infinity, NaN, error division_by_zero, error division_by_zero, -Infinity, falsetrue, Infinity]
    - [null, 0, null, null, null, null, null, null, null, null]

elementary functions fail outside their domains:
  columns: {x: double, y: double}
  expressions:
    Sqrt(x): double
    Ln(x): double
    Log10(x): double
    Pwr(x, y): double
    -2 ^ 2 + 2 ** -1 * Abs(y): double
  rows:
    - [100, 0.5, 10, 4.605170185988092, 2, 10, -3.75]
    - [0, -1, 0, error invalid_value, error invalid_value, error invalid_value, -3.5]
    - [-0.0, 0, 0, error invalid_value, error invalid_value, 1, -4]
    - [-8, 0.5, error invalid_value, error invalid_value, error invalid_value, error invalid_value, -3.75]
    - [-2, 3, error invalid_value, error invalid_value, error invalid_value, -8, -2.5]
    - [-1, Infinity, error invalid_value, error invalid_value, error invalid_value, 1, Infinity]
    - [1, NaN, 1, 0, 0, 1, NaN]
    - [NaN, 0, NaN, NaN, NaN, 1, -4]
    - [Infinity, -1, Infinity, Infinity, Infinity, 0, -3.5]
    - [-Infinity, 3, error invalid_value, error invalid_value, error invalid_value, -Infinity, -2.5]
    - [null, 0, null, null, null, null, -4]
    - [1, null, 1, 0, 0, null, null]

a double becomes another number only if it fits:
  columns: {x: double}
  expressions:
    Ceil(x): double
    Floor(x): double
    AsInteger(x): int64
    x: as int8
    (x): as int64
    +x: as float
    x + 0: as boolean
  rows:
    - [127.5, 128, 127, 127, error out_of_range, 128, 127.5, true]
    - [-128.25, -128, -129, -128, -128, -128, -128.25, true]
    - [0, 0, 0, 0, 0, 0, 0, false]
    - [1e-50, 1, 0, 0, 0, 0, error out_of_range, true]
    - [1e-45, 1, 0, 0, 0, 0, 1.4e-45, true]
    - [-9223372036854775808, -9223372036854775808, -9223372036854775808, -9223372036854775808, error out_of_range, -9223372036854775808, -9223372036854775808, true]
    - [9223372036854775808, 9223372036854775808, 9223372036854775808, error out_of_range, error out_of_range, error out_of_range, 9223372036854775808, true]
    - [3.4028235e38, 3.4028235e38, 3.4028235e38, error out_of_range, error out_of_range, error out_of_range, 3.4028235e38, true]
    - [1e39, 1e39, 1e39, error out_of_range, error out_of_range, error out_of_range, error out_of_range, true]
    - [NaN, NaN, NaN, error out_of_range, error out_of_range, error out_of_range, NaN, true]
    - [-Infinity, -Infinity, -Infinity, error out_of_range, error out_of_range, error out_of_range, -Infinity, true]
    - [null, null, null, null, null, null, null, null]

the remainder of doubles has the sign of the dividend:
  columns: {x: double, y: float}
  expressions:
    Mod(x, y): double
  rows:
    - [-7.5, 2, -1.5]
    - [7.5, -2, 1.5]
    - [1, Infinity, 1]
    - [Infinity, 1, NaN]
    - [null, 1, null]
  engine: {postgres: [e1]}
  because: Mod on doubles
