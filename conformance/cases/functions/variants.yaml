a variant is text that may spell a number:
  columns: {s: string}
  expressions:
    StrToVar(s): string
    IsVarNum(s): int8
    VarToNum(s): double
    VarToNumOrNull(s): double
    VarToBool(s): int8
    VarToStr(s, 2): string
    VarToStrFixed(s, 2): string
  rows:
    - ["2.499", "2.499", 1, 2.499, 2.499, 1, "2.5", "2.50"]
    - ["-0.125", "-0.125", 1, -0.125, -0.125, 1, "-0.13", "-0.13"]
    - ["100", "100", 1, 100, 100, 1, "100", "100.00"]
    - ["0.0", "0.0", 1, 0, 0, 0, "0", "0.00"]
    - ["Test", "Test", 0, error invalid_value, null, 1, "Test", "Test"]
    - ["", "", 0, error invalid_value, null, 0, "", ""]
    - [null, null, 0, null, null, null, null, null]
  engine: {mariadb: [e2, e3, e4, e5], mariadb source: [e3_errors, errors]}
  because: MariaDB has no NaN

a number becomes a variant with all its places:
  columns: {n: "decimal(5,2)"}
  expressions:
    NumToVar(n): string
    VarToNum(NumToVar(n)): double
  rows:
    - [-12.50, "-12.50", -12.5]
    - [null, null, null]
  engine: {mariadb: [e2]}
  because: MariaDB has no NaN
