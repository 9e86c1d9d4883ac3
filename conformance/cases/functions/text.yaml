substrings count code points:
  columns: {s: string, n: int64}
  expressions:
    Left(s, n): string
    Right(s, n): string
    s[n]: string
    s[n, 2]: string(2)
    Substrings1(s, 2, n): string
    Substrings(s, n, n): string
    Left(s, 2): string(2)
  rows:
    - [a😀éb, 2, a😀, éb, éb, 😀é, 😀é, éb, a😀]
    - ["e\u0301x", 1, e, x, x, "e\u0301", "\u0301", "\u0301", "e\u0301"]
    - [abc, 0, "", "", "", ab, "", "", ab]
    - [abc, -9223372036854775808, "", "", "", ab, "", "", ab]
    - [aéc, 9223372036854775807, aéc, aéc, aéc, "", éc, "", aé]
    - ["", 1, "", "", "", "", "", "", ""]
    - [abc, null, null, null, null, null, null, null, ab]
    - [null, 1, null, null, null, null, null, null, null]

fields are parted by the delimiter's first character:
  columns: {s: string, d: string, n: int64}
  expressions:
    Field(s, d, n): string
    s[';', n, 1]: string
    Dcount(s, d): int32
  rows:
    - [a;b;c, ;, 2, b, b, 3]
    - [a;b;c, ;b, 3, c, c, 3]
    - [a;b;c, ;, 9000000000, "", "", 3]
    - [a;b;c, ;, -1, a, a, 3]
    - [;;, ;, 2, "", "", 3]
    - [a😀b, 😀, 2, b, "", 2]
    - [a.b, ., 1, a, a.b, 2]
    - ["", ;, 1, "", "", 0]
    - [abc, "", 1, error invalid_value, abc, 1]
    - [null, "", 1, null, null, null]
    - [abc, "", null, null, null, 1]
    - [abc, null, 1, null, abc, null]

searches mind case and take no wildcards:
  columns: {s: string, p: string}
  expressions:
    Index(s, p, 1): int32
    Contains(s, p): int8
    StartsWith(s, p): int8
    EndsWith(s, p): int8
    Count(s, p, 1): int32
    Count(s, 'an'): int32
    Change(s, p, '\1'): string
  rows:
    - [banana, ana, 2, 1, 0, 1, 1, 2, 'b\1na']
    - [banana, B, 0, 0, 0, 0, 0, 2, banana]
    - [😀é😀, 😀, 1, 1, 1, 1, 2, 0, '\1é\1']
    - [😀é., ., 3, 1, 0, 1, 1, 0, '😀é\1']
    - [ab, "%", 0, 0, 0, 0, 0, 0, ab]
    - [ab, abc, 0, 0, 0, 0, 0, 0, ab]
    - [ab, "", 1, 1, 1, 1, 0, 0, ab]
    - ["", "", 1, 1, 1, 1, 0, 0, ""]
    - [an, null, null, null, null, null, null, 1, null]
    - [null, a, null, null, null, null, null, null, null]

later occurrences may overlap, and fields may be several:
  columns: {s: string, p: string, n: int32}
  expressions:
    Index(s, p, n): int32
    Count(s, p): int32
    Field(s, 'n', 2, n): string
  rows:
    - [banana, ana, 2, 4, 2, ana]
    - [banana, ana, 3, 0, 2, ana]
    - [banana, a, 0, 0, 3, a]
    - [😀😀😀, 😀😀, 2, 2, 2, ""]
    - [ab, "", 2, 1, 0, ""]
    - [ab, a, null, null, 1, null]
    - [null, a, 1, null, null, null]
    - ['a.\.\.', '.\.', 2, 4, 2, ""]
    - ["é(\n(\n(", "(\n(", 2, 4, 2, ""]
    - [nanana, n, 2147483647, 0, 3, anana]
    - [nanana, a, 3, 6, 3, anana]
    - [aaa, aaaa, 1, 0, 0, ""]
    - ["", "", 0, 0, 0, ""]
    - ["", a, 1, 0, 0, ""]
    - [null, "", 0, null, null, null]
    - [ab, "", null, null, 0, null]
    - [anb, null, 0, null, null, b]

Convert maps characters and Str repeats them:
  columns: {s: string, f: string, t: string, n: int64}
  expressions:
    Convert(f, t, s): string
    Str(s, n): string
    "Space(n) : '|'": string
    PadString(s, t, n): string
  rows:
    - [a-b, ab-, AB, 2, AB, a-ba-b, "  |", a-bABAB]
    - [aba, aa, xy, 0, xbx, "", "|", aba]
    - [aba, aba, x, 0, xx, "", "|", aba]
    - [é😀, 😀é, e😁, 1, 😁e, é😀, " |", é😀e😁]
    - [ab, "", x, -1, ab, "", "|", ab]
    - [ab, a, xyz, 9000000000, xb, error too_long, error too_long, error too_long]
    - [ab, null, x, null, null, null, null, null]
    - [null, a, b, 1, null, null, " |", null]
  engine: {mariadb: [e1]}
  because: MariaDB can only replace

white space is spaces and tabs:
  columns: {s: string}
  expressions:
    Trim(s): string
    TrimB(s): string
    TrimF(s): string
    TrimLeadingTrailing(s): string
    CompactWhiteSpace(s): string
    StripWhiteSpace(s): string
  rows:
    - [" \ta \t b\t ", a b, " \ta \t b", "a \t b\t ", "a \t b", " a b ", ab]
    - ["t\tt", t t, "t\tt", "t\tt", "t\tt", t t, tt]
    - ["\u00A0a\n", "\u00A0a\n", "\u00A0a\n", "\u00A0a\n", "\u00A0a\n", "\u00A0a\n", "\u00A0a\n"]
    - ["  ", "", "", "", "", " ", ""]
    - ["", "", "", "", "", "", ""]
    - [null, null, null, null, null, null, null]

Trim takes a character and an option:
  columns: {s: string}
  expressions:
    Trim(s, '.'): string
    "Trim(s, '.', 'A') : '|' : Trim(s, '.', 'b') : '|' : Trim(s, '.', 'L') : '|' : Trim(s, '.', 'T')": string
    "Trim(s, '.', 'D') : '|' : Trim(s, '.', 'E') : '|' : Trim(s, '.', 'F')": string
    Trim(Trim(s, '\', 'R'), '😀x'): string
    Trim(s, ''): string
  rows:
    - [..a..b., a.b, ab|a..b|a..b.|..a..b, ..a..b.|..a..b.|..a..b., ..a..b., ..a..b.]
    - [" a  b ", " a  b ", " a  b | a  b | a  b | a  b ", "a b| a  b|a  b ", " a  b ", " a  b "]
    - ['\😀x\\😀😀x', '\😀x\\😀😀x', '\😀x\\😀😀x|\😀x\\😀😀x|\😀x\\😀😀x|\😀x\\😀😀x', '\😀x\\😀😀x|\😀x\\😀😀x|\😀x\\😀😀x', 'x\😀x', '\😀x\\😀😀x']
    - [null, null, null, null, null, null]
