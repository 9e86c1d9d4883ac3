comparisons have several spellings:
  columns: {a: int32, b: "decimal(5,1)"}
  expressions:
    a = b: boolean
    "(a <> b) : (a >< b) : (a # b) : (a != b)": string
    a < b: boolean
    "(a <= b) : (a =< b) : (a #> b)": string
    a > b: boolean
    "(a >= b) : (a => b) : (a #< b)": string
  rows:
    - [1, 1.0, true, falsefalsefalsefalse, false, truetruetrue, false, truetruetrue]
    - [1, 1.1, false, truetruetruetrue, true, truetruetrue, false, falsefalsefalse]
    - [2147483647, -9999.9, false, truetruetruetrue, false, falsefalsefalse, true, truetruetrue]
    - [null, 1.0, null, null, null, null, null, null]
    - [1, null, null, null, null, null, null, null]

logic has three values:
  columns: {p: boolean, q: boolean, n: int32}
  expressions:
    p And q: boolean
    p Or q: boolean
    Not p: boolean
    p ! q & False: boolean
    "(p Is True) : (p Is Not True) : (p Is False) : (p Is Null) : (p Is Not Null)": string
    Not(n): int8
    n And @TRUE: boolean
    p + n: int64
  rows:
    - [true, true, 1, true, true, false, true, truefalsefalsefalsetrue, 0, true, 2]
    - [true, false, 0, false, true, false, true, truefalsefalsefalsetrue, 1, false, 1]
    - [true, null, -7, null, true, false, true, truefalsefalsefalsetrue, 0, true, -6]
    - [false, null, null, false, null, true, false, falsetruetruefalsetrue, null, null, null]
    - [false, false, 2, false, false, true, false, falsetruetruefalsetrue, 0, true, 2]
    - [null, true, 2, null, true, null, null, falsetruefalsetruefalse, 0, true, null]
    - [null, null, 0, null, null, null, null, falsetruefalsetruefalse, 1, false, null]

Between and In follow SQL:
  columns: {n: int64, m: int32, s: string, d: date}
  expressions:
    n Between 1 And m: boolean
    n Not Between 0.5 And 2.5: boolean
    n In (1, 2.5, '3'): boolean
    n Not In (1, Null): boolean
    n In (m, 2): boolean
    s In ('a', '', '😀'): boolean
    s Between 'B' And 'a': boolean
    d Between '2024-01-01' And '2024-01-31 12:00:00': boolean
  rows:
    - [1, 1, a, 2024-01-01, true, false, true, false, true, true, true, true]
    - [2, null, A, 2024-01-31, null, false, false, null, true, false, false, true]
    - [3, 2, _, 2024-02-01, false, true, true, null, false, false, true, false]
    - [0, null, "", -infinity, false, true, false, null, null, true, false, false]
    - [9223372036854775807, 5, 😀, infinity, false, true, false, null, false, true, false, false]
    - [null, 1, null, null, null, null, null, null, null, null, null, null]

Like matches code points:
  columns: {s: string, p: string}
  expressions:
    s Like p: boolean
    s Like 'a_c': boolean
    s Not Like '%\%': boolean
    s Like 'a!_%' Escape '!': boolean
    s Like 'a\c' Escape '!': boolean
  rows:
    - [abc, "a%", true, true, true, false, false]
    - [ABC, "a%", false, false, true, false, false]
    - [a😀c, a_c, true, true, true, false, false]
    - [a_c, 'a\_c', true, true, true, true, false]
    - ['a\c', 'a\\c', true, true, true, false, true]
    - [abc, 'a\bc', true, true, true, false, false]
    - ["a\nc", "%_c", true, true, true, false, false]
    - ["50%", '%\%', true, false, false, false, false]
    - [abc, 'abc\', error invalid_value, true, true, false, false]
    - ["", "", true, false, true, false, false]
    - ["", _, false, false, true, false, false]
    - [null, 'a\', null, null, null, null, null]
    - [abc, null, null, true, true, false, false]

the branches of an If share a type:
  columns: {p: boolean, n: int32, x: "decimal(5,2)", d: date, t: timestamp}
  expressions:
    If p Then 1 Else x: decimal(5,2)
    If p Then n Else 3000000000: int64
    If p Then n Else 'none': string
    If p Then d Else '2000-01-01': date
    If p Then d Else t: timestamp
    If n < 0 Then 'low' Else If n = 0 Then Null Else 'high': string
    (If p Then 2000000000 Else 1) * 2: int64
    "(If p Then 1.5 Else 2) : ''": string
  rows:
    - [true, -1, 2.25, 2024-02-29, "2020-01-01 10:00:00", 1, -1, "-1", 2024-02-29, "2024-02-29 00:00:00", low, 4000000000, "1.5"]
    - [false, 0, 2.25, 2024-02-29, "2020-01-01 10:00:00", 2.25, 3000000000, none, 2000-01-01, "2020-01-01 10:00:00", null, 2, "2.0"]
    - [null, null, null, null, null, null, 3000000000, none, 2000-01-01, null, high, 2, "2.0"]
    - [true, 5, null, infinity, null, 1, 5, "5", infinity, infinity, high, 4000000000, "1.5"]

NULL has tests and stand-ins:
  columns: {n: int32, x: "decimal(5,2)", s: string}
  expressions:
    IsNull(s): int8
    IsNotNull(n): int8
    NullToValue(n, x): decimal(12,2)
    NullToValue(x, 'none'): string
    NullToZero(x): decimal(5,2)
    NullToZero(s): string
    NullToEmpty(n): string
    "s : SetNull()": string
    n + @NULL: int64
  rows:
    - [1, 2.5, a, 0, 1, 1, "2.50", 2.5, a, "1", null, null]
    - [null, 2.5, "", 0, 0, 2.5, "2.50", 2.5, "", "", null, null]
    - [null, null, null, 1, 0, null, none, 0, "0", "", null, null]
