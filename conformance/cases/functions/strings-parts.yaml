some occurrences are replaced:
  columns: {s: string, o: string, n: int64, b: int32}
  expressions:
    Change(s, o, '+', n, b): string
    Change(s, o, '', n): string
    Ereplace(s, o, '+', n, b): string
    SubstituteString(s, o, '+', n, 0, 1): string
    SubstituteString(s, o, '+', n, 1, 1): string
    FindReplace(s, o, '+'): string
  rows:
    - [1-2-3-4, "-", 1, 2, 1-2+3-4, 12-3-4, 1-2+3-4, 1+2-3-4, 1-2-3+4, 1+2+3+4]
    - [1-2-3-4, "-", 0, 2, 1-2+3+4, "1234", 1-2+3+4, 1+2+3+4, 1+2+3+4, 1+2+3+4]
    - [1-2-3-4, "-", 2, -5, 1+2+3-4, 123-4, 1+2+3-4, 1-2+3-4, 1-2+3-4, 1+2+3+4]
    - [1-2-3-4, "-", 4, 4, 1-2-3-4, "1234", 1-2-3-4, 1-2-3-4, 1-2-3-4, 1+2+3+4]
    - [1-2, "-", 9000000000, 2147483647, 1-2, "12", 1-2, 1-2, 1-2, 1+2]
    - [😀😀😀😀😀, 😀😀, 1, 2, 😀😀+😀, 😀😀😀, 😀😀+😀, +😀😀😀, 😀😀+😀, ++😀]
    - [ab, "", 1, 1, ab, ab, +ab, ab, ab, ab]
    - ["", a, 1, 1, "", "", "", "", "", ""]
    - [ab, a, null, 1, null, null, null, null, null, +b]
    - [ab, "", 1, null, null, ab, null, ab, ab, ab]
    - [ab, null, 1, 1, null, null, null, null, null, null]
    - [null, a, 1, 1, null, null, null, null, null, null]

positions count from 0 or from 1:
  columns: {s: string, n: int32}
  expressions:
    Index(s, 'an', 2): int32
    IndexOfSubstring(s, 'an', n): int32
    OffsetOfSubstring(s, 'aa', n): int32
    IndexOfSubstring1(s, 'an', n): int32
    OffsetOfSubstring1(s, 'n', 3): int32
  rows:
    - [banana, 2, 4, 3, -1, 4, 0]
    - [anéaaann, 2, 6, 5, 4, 6, 8]
    - [an, 1, 0, 0, -1, 1, 0]
    - ["", 1, 0, -1, -1, 0, 0]
    - [null, 1, null, null, null, null, null]

FieldStore replaces, inserts and pads:
  columns: {s: string, d: string, start: int32, n: int32, new: string}
  expressions:
    FieldStore(s, d, start, n, new): string
    Field(s, d, start, n): string
  rows:
    - [a;b;c, ;, 2, 1, x;y, a;x;c, b]
    - [a;b;c, ;b, 1, 2, x, x;;c, a;b]
    - [a;b;c, ;, 3, 2, x;y;z, a;b;x;y, c]
    - [a;b;c, ;, 2, 0, x;y, a;x;y;b;c, b]
    - [a;b;c, ;, 1, -2, x;y;z, x;y;z;c, a]
    - [é, 😀, 4, 2, x, é😀😀😀x😀, ""]
    - [;;, ;, 2, 2, x, ;x;, ;]
    - ["", ;, 0, 1, x, x, ""]
    - [a, ;, 2147483647, 2147483647, x, error too_long, ""]
    - [a, "", 1, 2, x, error invalid_value, error invalid_value]
    - [a, "", 1, 2, null, null, error invalid_value]
    - [a, ;, 1, null, x, null, null]
    - [a, null, 1, 2, x, null, null]
    - [null, ;, 1, 2, x, null, null]

texts compare by code point:
  columns: {a: string, b: string, n: int32}
  expressions:
    Compare(a, b): int32
    Compare(a, b, 'R'): int32
    StrCmp(a, b): int32
    StringCompare(a, b): int8
    CompareNoCase(a, b): int8
    CompareNum(a, b, n): int8
    CompareNumNoCase(a, b, n): int8
  rows:
    - [B, a, 1, -1, -1, -1, -1, 1, -1, 1]
    - [Éa, éb, 1, -1, -1, -1, -1, -1, -1, 0]
    - [v1.9, v1.10, 3, 1, -1, 1, 1, 1, 0, 0]
    - [x007, x7, 0, -1, 0, -1, -1, -1, 0, 0]
    - ["\uFFFD", 😀, 5, -1, -1, -1, -1, -1, -1, -1]
    - ["a ", a, 2, 1, 1, 1, 1, 1, 1, 1]
    - ["", "", 1, 0, 0, 0, 0, 0, 0, 0]
    - [n99999999999999999999999999999999999999, n100, 1, 1, 1, 1, 1, 1, 0, 0]
    - [n100000000000000000000000000000000000000, n2, 1, -1, error invalid_value, -1, -1, -1, 0, 0]
    - [a, a, null, 0, 0, 0, 0, 0, null, null]
    - [a, null, 1, null, null, null, null, null, null, null]

what a text is made of:
  columns: {s: string}
  expressions:
    Alpha(s): int8
    AlNum(s): int8
    Soundex(s): string
    Reverse(s): string
    RmUnprint(s): string
    "UpperCase(s) : LowerCase(s) : Length(s)": string
  rows:
    - [Ashcraft, 1, 1, A261, tfarchsA, Ashcraft, ASHCRAFTashcraft8]
    - [Tymczak, 1, 1, T522, kazcmyT, Tymczak, TYMCZAKtymczak7]
    - [pfister2, 0, 1, P236, 2retsifp, pfister2, PFISTER2pfister28]
    - [Hmm, 1, 1, H500, mmH, Hmm, HMMhmm3]
    - ["Lee\n", 0, 0, L000, "\neeL", Lee, "LEE\nlee\n4"]
    - ["e\u0301😀\x7f\u009f\t", 0, 0, E000, "\t\u009f\x7f😀\u0301e", "e\u0301😀", "E\u0301😀\x7f\u009f\te\u0301😀\x7f\u009f\t6"]
    - [é, 0, 0, "", é, é, Éé1]
    - ["", 0, 0, "", "", "", "0"]
    - [null, null, null, null, null, null, null]

quotes and starts:
  columns: {s: string, n: int32}
  expressions:
    DQuote(s): string
    SQuote(s): string
    DQuoteEscape(s): string
    SQuoteEscape(s): string
    StringNumCopy(s, n): string
    StringNumConcatenate('<', s, n): string
  rows:
    - ["a'\"", 1, "\"a'\"\"", "'a'\"'", "a'\\\"", "a\\'\"", a, <a]
    - ["", 3, '""', "''", "", "", "", <]
    - [null, 1, null, null, null, null, null, null]

masks keep an end or the punctuation:
  columns: {s: string, n: int32, code: int32, c: string}
  expressions:
    "MaskData(s) : '|' : MaskDataFormat(s)": string
    "MaskData(s, code) : '|' : MaskDataKeepFirst(s, n, code) : '|' : MaskDataKeepLast(s, n, code)": string
    "MaskDataFormat(s, code) : '|' : MaskDataFormatKeepFirst(s, n, code) : '|' : MaskDataFormatKeepLast(s, n, code)": string
    "MaskDataWithChar(s, c) : '|' : MaskDataWithCharKeepFirst(s, n, c) : '|' : MaskDataWithCharKeepLast(s, n, c)": string
    "MaskDataFormatWithChar(s, c) : '|' : MaskDataFormatWithCharKeepFirst(s, n, c) : '|' : MaskDataFormatWithCharKeepLast(s, n, c)": string
  rows:
    - [x-é😀, 1, 35, '\y', '****|*-**', '####|x###|###😀', '#-##|x-##|#-#😀', '\\\\|x\\\|\\\😀', '\-\\|x-\\|\-\😀']
    - ["a\n[", 9, 233, 😀, "***|*\n[", "ééé|a\n[|a\n[", "é\n[|a\n[|a\n[", "😀😀😀|a\n[|a\n[", "😀\n[|a\n[|a\n["]
    - [a_, -1, 63, "?", "**|*_", "??|??|??", "?_|?_|?_", "??|??|??", "?_|?_|?_"]
    - ["", 1, 35, x, "|", "||", "||", "||", "||"]
    - [a, 1, 0, "", "*|*", error invalid_value, error invalid_value, error invalid_value, error invalid_value]
    - [a, 1, null, null, "*|*", null, null, null, null]
    - [a, null, 35, x, "*|*", null, null, null, null]
    - [null, 1, 35, x, null, null, null, null, null]

tables in the call:
  columns: {s: string, n: int64}
  expressions:
    LookupInt16FromString(s, "('off' = 0; 'a;b' = -32768; 'off' = 2;)"): int16
    LookupUint32FromString(s, "('off'=4294967295;''=1)"): int64
    LookupStringFromInt16(n, "('off' = 0; 'no' = 0; 'é' = -1;)"): string
    LookupStringFromUint32(n, "('top' = 4294967295; '' = 0;)"): string
  rows:
    - ["off", 0, 0, 4294967295, "off", ""]
    - [a;b, -1, -32768, error invalid_value, é, error invalid_value]
    - ["", 4294967295, error invalid_value, 1, error invalid_value, top]
    - ["OFF", 5, error invalid_value, error invalid_value, error invalid_value, error invalid_value]
    - [null, null, null, null, null, null]

an operand may be an aggregate:
  given:
    words:
      columns: {id: int32, s: string}
      key: [id]
      rows: [[1, aaa], [2, aaaaa]]
  stages:
    longest: {type: aggregator, input: words, columns: {s: Max(s)}}
    found: {type: transformer, input: longest, columns: {n: "Count(s, 'aa')", url: UrlEncode(s)}}
  expect:
    found:
      columns: {n: int32, url: string}
      rows: [[4, aaaaa]]
