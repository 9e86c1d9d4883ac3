a decimal is rounded in the direction that is named:
  columns: {x: "decimal(38,4)"}
  expressions:
    DecimalToDecimal(x, 'ceil'): as decimal(3,2)
    DecimalToDecimal(x, 'floor'): as decimal(3,2)
    DecimalToDecimal(x, 'trunc_zero'): as decimal(3,2)
    DecimalToDecimal(x): as decimal(3,2)
    Int32FromDecimal(x, 'floor'): int32
    Fix(x, 1, 1): decimal(36,1)
    Fix(x): decimal(38,4)
    NumToStr(x, 2): string
    NumToStrFixed(x, 2): string
    MantissaFromDecimal(x): double
  rows:
    - [2.5345, 2.54, 2.53, 2.53, 2.53, 2, 2.5, 2.5345, "2.53", "2.53", 5345]
    - [-2.595, -2.59, -2.6, -2.59, -2.6, -3, -2.5, -2.595, "-2.6", "-2.60", 5950]
    - [-0.0001, 0, -0.01, 0, 0, -1, 0, -0.0001, "0", "0.00", 1]
    - [9.999, error out_of_range, 9.99, 9.99, error out_of_range, 9, 9.9, 9.999, "10", "10.00", 9990]
    - [-3, -3, -3, -3, -3, -3, -3, -3, "-3", "-3.00", 0]
    - [9999999999999999999999999999999999.9999, error out_of_range, error out_of_range, error out_of_range, error out_of_range, error out_of_range, 9999999999999999999999999999999999.9, 9999999999999999999999999999999999.9999, "10000000000000000000000000000000000", "10000000000000000000000000000000000.00", 9999]
    - [null, null, null, null, null, null, null, null, null, null, null]
  engine: {mariadb: [e10]}
  because: MariaDB has no NaN

text is rounded once, however many places it has:
  columns: {s: string}
  expressions:
    StringToDecimal(s, 'ceil'): as decimal(3,2)
    StringToDecimal(s, 'floor'): as decimal(3,2)
    StringToDecimal(s, 'TRUNC_ZERO'): as decimal(3,2)
    (StringToDecimal(s, 'floor')): as int8
    StringToDecimal(s): as int8
    StrToDecimalOrNull(s, 3, 2): decimal(3,2)
  rows:
    - ["1.00000000000000000000000000000000000000000001", 1.01, 1, 1, 1, 1, 1]
    - [" -.001 ", 0, -0.01, 0, -1, 0, 0]
    - ["+9.999", error out_of_range, 9.99, 9.99, 9, 10, null]
    - ["0.49999999999", 0.5, 0.49, 0.49, 0, 0, 0.5]
    - ["-2.", -2, -2, -2, -2, -2, -2]
    - ["12", error invalid_value, error invalid_value, error invalid_value, 12, 12, null]
    - ["--1", error invalid_value, error invalid_value, error invalid_value, error invalid_value, error invalid_value, null]
    - [".", error invalid_value, error invalid_value, error invalid_value, error invalid_value, error invalid_value, null]
    - [null, null, null, null, null, null, null]

a double is rounded by its shortest digits, in the engine:
  columns: {x: double}
  expressions:
    DFloatToDecimal(x, 'ceil'): as decimal(4,2)
    DFloatToDecimal(x, 'trunc_zero'): as decimal(4,2)
    DFloatToStringNoExp(x, 1): string
  rows:
    - [0.1, 0.1, 0.1, "0.1"]
    - [0.29, 0.29, 0.29, "0.3"]
    - [-2.534, -2.53, -2.53, "-2.5"]
    - [1e-300, 0.01, 0, "0.0"]
    - [1.5e21, error out_of_range, error out_of_range, "1500000000000000000000.0"]
    - [NaN, error out_of_range, error out_of_range, error out_of_range]
    - [null, null, null, null]
  engine: {everywhere: [e1, e2, e3], source: [e1_errors, e2_errors, e3_errors, errors]}
  because: converting a double to a decimal

some conversions forgive text that does not convert:
  columns: {s: string}
  expressions:
    StrToNum(s): double
    StrToNumOrNull(s): double
    StrToNumOrZero(s): double
    IsNull(StrToNumOrNull(s)): int8
    IsStrNum(s): int8
    StrToTimestampOrNull(s): timestamp
    StrToTimestampOrInvalid(s): timestamp
    "IsValid('uint8', s) : IsValid('uint64', s) : IsValid('decimal[3,1]', s) : IsValid('raw', s)": string
  rows:
    - ["255", 255, 255, 255, 0, 1, null, error invalid_value, "1101"]
    - ["18446744073709551615", 18446744073709551615, 18446744073709551615, 18446744073709551615, 0, 1, null, error invalid_value, "0101"]
    - ["-1", -1, -1, -1, 0, 1, null, error invalid_value, "0011"]
    - ["1.0", 1, 1, 1, 0, 1, null, error invalid_value, "0011"]
    - ["2024-02-29 09:30:00", error invalid_value, null, 0, 1, 0, "2024-02-29 09:30:00", "2024-02-29 09:30:00", "0001"]
    - [null, null, null, null, 1, 0, null, null, "0000"]
  engine: {mariadb: [e1, e2, e3, e4, e5], mariadb source: [e1_errors, errors]}
  because: MariaDB has no NaN

a marker stands for NULL:
  columns: {n: int32, s: string}
  expressions:
    HandleNull(n, '-1'): int32
    HandleNull(n, s): int32
    HandleNull(s, 'none'): string
    MakeNull(n, '-1'): int32
    MakeNull(s, 'x'): string
    MakeNull(n, SetNull()): int32
  rows:
    - [-1, x, -1, -1, x, null, null, -1]
    - [null, X, -1, error invalid_value, X, null, X, null]
    - [null, "7", -1, 7, "7", null, "7", null]
    - [5, null, 5, 5, none, 5, null, 5]
