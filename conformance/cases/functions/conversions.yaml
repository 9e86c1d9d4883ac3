text becomes an exact number by one grammar:
  columns: {s: string}
  expressions:
    s: as int8
    (s): as int64
    ((s)): as decimal(4,2)
    (((s))): as decimal(38,0)
    ((((s)))): as decimal(38,38)
  rows:
    - [" +007 ", 7, 7, 7, 7, error invalid_value]
    - ["-0", 0, 0, 0, 0, 0]
    - ["-128", -128, -128, error invalid_value, -128, error invalid_value]
    - ["0000000000000000000000000000000000000000001", 1, 1, 1, 1, error invalid_value]
    - ["-9223372036854775808", error invalid_value, -9223372036854775808, error invalid_value, -9223372036854775808, error invalid_value]
    - ["9223372036854775808", error invalid_value, error invalid_value, error invalid_value, 9223372036854775808, error invalid_value]
    - ["5.", error invalid_value, error invalid_value, 5, 5, error invalid_value]
    - ["-.005", error invalid_value, error invalid_value, -0.01, 0, -0.005]
    - ["+.5", error invalid_value, error invalid_value, 0.5, 1, 0.5]
    - ["99.994999", error invalid_value, error invalid_value, 99.99, 100, error invalid_value]
    - ["99.995", error invalid_value, error invalid_value, error invalid_value, 100, error invalid_value]
    - ["-99.995", error invalid_value, error invalid_value, error invalid_value, -100, error invalid_value]
    - ["0.004999999999999999999999999999999999999999999", error invalid_value, error invalid_value, 0, 0, 0.005]
    - ["0.999999999999999999999999999999999999995", error invalid_value, error invalid_value, 1, 1, error invalid_value]
    - ["99999999999999999999999999999999999999.4", error invalid_value, error invalid_value, error invalid_value, 99999999999999999999999999999999999999, error invalid_value]
    - ["99999999999999999999999999999999999999.5", error invalid_value, error invalid_value, error invalid_value, error invalid_value, error invalid_value]
    - [".", error invalid_value, error invalid_value, error invalid_value, error invalid_value, error invalid_value]
    - ["1\n", error invalid_value, error invalid_value, error invalid_value, error invalid_value, error invalid_value]
    - ["\t1", error invalid_value, error invalid_value, error invalid_value, error invalid_value, error invalid_value]
    - [NaN, error invalid_value, error invalid_value, error invalid_value, error invalid_value, error invalid_value]
    - [null, null, null, null, null, null]

text becomes a double or a boolean by one grammar:
  columns: {s: string}
  expressions:
    AsDouble(s): double
    s: as float
    (s): as boolean
  rows:
    - ["1", 1, 1, true]
    - [" 0 ", 0, 0, false]
    - [" TRUE", error invalid_value, error invalid_value, true]
    - ["False", error invalid_value, error invalid_value, false]
    - ["yes", error invalid_value, error invalid_value, error invalid_value]
    - ["+1.E+2", 100, 100, error invalid_value]
    - [" -.5e-1 ", -0.05, -0.05, error invalid_value]
    - ["1.7976931348623157e308", 1.7976931348623157e308, error out_of_range, error invalid_value]
    - ["1.8e308", error invalid_value, error invalid_value, error invalid_value]
    - ["5e-324", 4.9e-324, error out_of_range, error invalid_value]
    - ["1e-999", 0, 0, error invalid_value]
    - ["0e999", 0, 0, error invalid_value]
    - [NaN, NaN, NaN, error invalid_value]
    - [" -inf ", -Infinity, -Infinity, error invalid_value]
    - [Infinity, Infinity, Infinity, error invalid_value]
    - ["1e", error invalid_value, error invalid_value, error invalid_value]
    - ["1d", error invalid_value, error invalid_value, error invalid_value]
    - [null, null, null, null]
  engine: {mariadb: [e1, e2], mariadb source: [e1_errors, e2_errors, errors]}
  because: MariaDB has no NaN

text becomes a date or a time by one grammar:
  columns: {s: string}
  expressions:
    StringToDate(s): date
    StringToTime(s): time
    StringToTimestamp(s): timestamp
    s: as timestamptz
    (s): as timestamp(1)
  rows:
    - [" 2000-02-29 ", 2000-02-29, error invalid_value, "2000-02-29 00:00:00", "2000-02-29 00:00:00", "2000-02-29 00:00:00"]
    - [1900-02-29, error invalid_value, error invalid_value, error invalid_value, error invalid_value, error invalid_value]
    - [0001-01-01, 0001-01-01, error invalid_value, "0001-01-01 00:00:00", "0001-01-01 00:00:00", "0001-01-01 00:00:00"]
    - [1582-10-10, 1582-10-10, error invalid_value, "1582-10-10 00:00:00", "1582-10-10 00:00:00", "1582-10-10 00:00:00"]
    - [0000-01-01, error invalid_value, error invalid_value, error invalid_value, error invalid_value, error invalid_value]
    - [2024-1-1, error invalid_value, error invalid_value, error invalid_value, error invalid_value, error invalid_value]
    - ["9999-12-31T23:59:59.999999", error invalid_value, error invalid_value, "9999-12-31 23:59:59.999999", "9999-12-31 23:59:59.999999", "9999-12-31 23:59:59.9"]
    - ["2024-01-01 02:00:00+05:30", error invalid_value, error invalid_value, error invalid_value, "2023-12-31 20:30:00", error invalid_value]
    - ["2024-01-01 02:00:00.5-00:30", error invalid_value, error invalid_value, error invalid_value, "2024-01-01 02:30:00.5", error invalid_value]
    - ["2024-01-01T02:00:00Z", error invalid_value, error invalid_value, error invalid_value, "2024-01-01 02:00:00", error invalid_value]
    - ["23:59:59.000001 ", error invalid_value, "23:59:59.000001", error invalid_value, error invalid_value, error invalid_value]
    - ["23:59:59.0000001", error invalid_value, error invalid_value, error invalid_value, error invalid_value, error invalid_value]
    - ["24:00:00", error invalid_value, error invalid_value, error invalid_value, error invalid_value, error invalid_value]
    - [infinity, error invalid_value, error invalid_value, error invalid_value, error invalid_value, error invalid_value]
    - [null, null, null, null, null, null]
  engine: {mariadb: [e4], mariadb source: [e4_errors, errors]}
  because: MariaDB cannot hold a date

an exact number becomes another only if it fits:
  columns: {n: int64, x: "decimal(6,3)", p: boolean, f: float}
  expressions:
    n: as int16
    (n): as decimal(5,2)
    +n: as double
    x: as int8
    (x): as decimal(3,1)
    +x: as float
    -x: as boolean
    p: as decimal(1,1)
    (p): as double
    f: as double
    (f): as int32
  rows:
    - [999, 99.949, true, 0.1, 999, 999, 999, 100, 99.9, 99.949, true, error out_of_range, 1, 0.10000000149011612, 0]
    - [-1000, -99.95, false, -2.5, -1000, error out_of_range, -1000, -100, error out_of_range, -99.95, true, 0, 0, -2.5, -3]
    - [32768, 127.5, false, 2147483648, error out_of_range, error out_of_range, 32768, error out_of_range, error out_of_range, 127.5, true, 0, 0, 2147483648, error out_of_range]
    - [-32768, -128.499, false, NaN, -32768, error out_of_range, -32768, -128, error out_of_range, -128.499, true, 0, 0, NaN, error out_of_range]
    - [9223372036854775807, 0, false, 0, error out_of_range, error out_of_range, 9223372036854775808, 0, 0, 0, false, 0, 0, 0, 0]
    - [null, null, null, null, null, null, null, null, null, null, null, null, null, null, null]

a value is never cut to fit a length:
  columns: {s: string, n: int32, b: binary}
  expressions:
    s: as string(3)
    "(s) : '|'": as string(4)
    (s): as char(3)
    n: as string(3)
    b: as string
  rows:
    - [😀é😀, -12, 00ff, 😀é😀, 😀é😀|, 😀é😀, "-12", 00ff]
    - [abcd, 1000, "", error too_long, error too_long, error too_long, error too_long, ""]
    - ["ab  ", 0, 5C, error too_long, error too_long, ab, "0", 5c]
    - ["", 0, null, "", "|", "", "0", null]
    - [null, null, null, null, null, null, null, null]

fewer digits of a second are cut, not rounded:
  columns: {t: time, m: timestamp, z: timestamptz, d: date}
  expressions:
    t: as time(0)
    m: as timestamp(3)
    (m): as timestamptz
    z: as timestamp(0)
    (z): as timestamptz(2)
    d: as timestamptz
    "t : '|' : m : '|' : z : '|' : d": string
  rows:
    - ["23:59:59.999999", "1969-12-31 23:59:59.9999", "1500-03-01 00:00:00.129", 0001-01-01, "23:59:59", "1969-12-31 23:59:59.999", "1969-12-31 23:59:59.9999", "1500-03-01 00:00:00", "1500-03-01 00:00:00.12", "0001-01-01 00:00:00", "23:59:59.999999|1969-12-31 23:59:59.9999|1500-03-01 00:00:00.129+00|0001-01-01"]
    - ["24:00:00", infinity, -infinity, infinity, "24:00:00", infinity, infinity, -infinity, -infinity, infinity, "24:00:00|infinity|-infinity|infinity"]
    - [null, null, null, null, null, null, null, null, null, null, null]

DecimalToString pads to the precision:
  columns: {x: "decimal(6,3)", n: int32}
  expressions:
    DecimalToString(x): string
    DecimalToString(x, 'suppress_zero'): string
    DecimalToString(x, 'fix_zero'): string
    DecimalToString(n): string
    DecimalToString(n, 'fix_zero, suppress_zero'): string
  rows:
    - [12.5, 100, "012.500", "12.5", "0000000000000000000000000012.5000000000", "0000000100", "100"]
    - [-100, -2147483648, "-100.000", "-100", "-0000000000000000000000000100.0000000000", "-2147483648", "-2147483648"]
    - [-0.05, 0, "-000.050", "-0.05", "-0000000000000000000000000000.0500000000", "0000000000", "0"]
    - [0, null, "000.000", "0", "0000000000000000000000000000.0000000000", null, null]
    - [null, 1, null, null, null, "0000000001", "1"]
