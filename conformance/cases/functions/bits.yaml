bits are those of an int64:
  columns: {a: int64, b: int8, s: string}
  expressions:
    BitAnd(a, b): int64
    BitOr(a, b): int64
    BitXOr(a, b) + 1: int64
    BitExpand(a): string
    BitCompress(s): int64
    SetBit(a, '1, 63', b): int64
    Llabs(a): decimal(19,0)
  rows:
    - [12, 10, "01100", 8, 14, 7, "1100", 12, 4611686018427387917, 12]
    - [0, -1, "0", 0, -1, 0, "0", 0, 4611686018427387905, 0]
    - [9223372036854775807, 1, "000111111111111111111111111111111111111111111111111111111111111111", 1, 9223372036854775807, 9223372036854775807, "111111111111111111111111111111111111111111111111111111111111111", 9223372036854775807, 9223372036854775807, 9223372036854775807]
    - [-9223372036854775808, 0, "1000000000000000000000000000000000000000000000000000000000000000", 0, -9223372036854775808, -9223372036854775807, error invalid_value, error out_of_range, -9223372036854775808, 9223372036854775808]
    - [7, 0, "12", 0, 7, 8, "111", error invalid_value, 6, 7]
    - [7, null, "", null, null, null, "111", error invalid_value, null, 7]
    - [null, 1, null, null, null, null, null, null, null, null]

characters have codes:
  columns: {n: int64, s: string, i: int64}
  expressions:
    Char(n): string
    Char(n, True): string
    UniChar(n): string
    Seq(s): int32
    UniSeq(UStringToString(StringToUString(s, 'UTF-8'))): int32
    SeqAt(s, i): int32
    RawNumAt(StringToRaw(s), i): int32
  rows:
    - [65, horse, 1, A, A, A, 104, 104, 111, 111]
    - [233, 😀é, 1, error invalid_value, é, é, 128512, 128512, 233, 159]
    - [128512, "", 0, error invalid_value, error invalid_value, 😀, 0, 0, 0, 0]
    - [55296, a, -1, error invalid_value, error invalid_value, error invalid_value, 97, 97, 0, 0]
    - [0, '\', 9223372036854775807, error invalid_value, error invalid_value, error invalid_value, 92, 92, 0, 0]
    - [1114112, a, null, error invalid_value, error invalid_value, error invalid_value, 97, 97, null, null]
    - [null, null, -1, null, null, null, null, null, null, null]

bytes become text only if they are UTF-8:
  columns: {b: binary}
  expressions:
    RawToString(b): string
    RawToString(b) < 'a': boolean
    StringToRaw(RawToString(b)): binary
  rows:
    - ["42c3a9e282acf09f9880", Bé€😀, true, "42c3a9e282acf09f9880"]
    - ["5c78", '\x', true, "5c78"]
    - ["", "", true, ""]
    - ["6100", error invalid_value, error invalid_value, error invalid_value]
    - ["c3", error invalid_value, error invalid_value, error invalid_value]
    - ["c0af", error invalid_value, error invalid_value, error invalid_value]
    - ["eda080", error invalid_value, error invalid_value, error invalid_value]
    - ["f4908080", error invalid_value, error invalid_value, error invalid_value]
    - [null, null, null, null]

decoded text joins text whose case was changed:
  columns: {b: binary, s: string}
  expressions:
    "RawToString(b) : UpCase(s)": string
    "RawToString(b) < UpCase(s)": boolean
    UpCase(RawToString(b)): string
  rows:
    - ["c3a9", é, éÉ, false, É]
    - ["42", c, BC, true, B]
    - [null, a, null, null, null]
