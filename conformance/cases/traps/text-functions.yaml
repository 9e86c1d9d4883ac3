case changes one letter for one (T05):
  columns: {s: string}
  expressions:
    UpCase(s): string
    DownCase(s): string
    DownCase(UpCase(s)) < 'á': boolean
  rows:
    - [straße, STRAßE, straße, true]
    - [İ, İ, i, true]
    - [ΟΔΟΣ, ΟΔΟΣ, οδοσ, false]
    - [á, Á, á, false]
    - [ßß, ßß, ßß, true]
    - ["", "", "", true]
    - [null, null, null, null]

length, substring, trim and search go by code point (T06):
  columns: {s: string}
  expressions:
    Len(s): int32
    "s[0, 3] : '|' : s[-2, 3] : '|' : s[3, -1]": string
    Trim(s): string
    Trim(s, 'xy', 'B'): string
    Index(s, 'B', 1): int32
  rows:
    - [a😀é, 3, a😀é|a😀é|, a😀é, a😀é, 0]
    - [abcdef, 6, abc|abc|, abcdef, abcdef, 0]
    - ["a\u00A0", 2, "a\u00A0|a\u00A0|", "a\u00A0", "a\u00A0", 0]
    - [xyBxy, 5, xyB|xyB|, xyBxy, yBxy, 3]

concatenation keeps a NULL and Greatest skips it (T07):
  columns: {s: string, n: int32}
  expressions:
    "'a' : s": string
    Greatest(1, n): int32
    Max(1, n): int32
  rows:
    - [null, null, null, 1, null]
    - [b, 2, ab, 2, 2]

a backslash is plain in text and escapes in a pattern (T08):
  columns: {s: string}
  expressions:
    "Len(s : 'a\\nb')": int32
    s Like 'a\_b': boolean
  rows:
    - [a_b, 7, true]
    - [axb, 7, false]

values have one text form (T14):
  columns: {x: double, f: float, p: boolean, m: timestamp, d: "decimal(8,8)"}
  expressions:
    "x : ' ' : f": string
    "p : ' ' : m : ' ' : d": string
  rows:
    - [1, 0.1, true, "2024-01-01 00:00:00.120", 0.5, 1 0.1, "true 2024-01-01 00:00:00.12 0.50000000"]
    - [1e15, 16777216, false, "2024-01-01 00:00:00", -0.00000001, 1000000000000000 16777216, "false 2024-01-01 00:00:00 -0.00000001"]
    - [0.00001, 1e-7, null, null, null, 0.00001 1e-7, null]
    - [2e23, -0.0, null, null, null, 2e23 0, null]
    - [NaN, -Infinity, null, null, null, NaN -Infinity, null]
  engine: {everywhere: [e1]}
  because: writing a double as text

text that a database would guess at is invalid (T15):
  columns: {s: string}
  expressions:
    s: as int32
    StringToDate(s): date
  rows:
    - ["12", 12, error invalid_value]
    - [2023-02-28, error invalid_value, 2023-02-28]
    - [12abc, error invalid_value, error invalid_value]
    - ["", error invalid_value, error invalid_value]
    - ["1.5", error invalid_value, error invalid_value]
    - ["1e2", error invalid_value, error invalid_value]
    - ["0x1F", error invalid_value, error invalid_value]
    - [1_000, error invalid_value, error invalid_value]
    - [١٢, error invalid_value, error invalid_value]
    - [2023-02-30, error invalid_value, error invalid_value]
    - [01/02/03, error invalid_value, error invalid_value]
    - [today, error invalid_value, error invalid_value]
