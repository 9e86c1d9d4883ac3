encodings are of UTF-8:
  columns: {s: string, raw: binary}
  expressions:
    "SizeOf(s) : ' ' : RawLength(raw)": string
    StringToBase64(s): string
    UrlEncode(s): string
    Oconv(s, 'MX0C'): string
    Oconv(s, 'MB0C'): string
    "Base64ToString(StringToBase64(Str(s, 60))) = Str(s, 60)": boolean
  rows:
    - [é😀, 00ff, 6 2, w6nwn5iA, "%C3%A9%F0%9F%98%80", C3A9F09F9880, "110000111010100111110000100111111001100010000000", true]
    - ["~*+ %", "", 5 0, fiorICU=, "~%2A%2B%20%25", 7E2A2B2025, "0111111000101010001010110010000000100101", true]
    - [z_/, ab, 3 1, el8v, z_%2F, 7A5F2F, "011110100101111100101111", true]
    - ["", "", 0 0, "", "", "", "", true]
    - [null, null, null, null, null, null, null, null]

what does not decode is a row error:
  columns: {s: string}
  expressions:
    IsBase64(s): int8
    Base64ToString(s): string
    UrlDecode(s): string
    Iconv(s, 'MX0C'): string
    Iconv(s, 'MB0C'): string
  rows:
    - [w6k=, 1, é, w6k=, error invalid_value, error invalid_value]
    - [QR==, 1, A, QR==, error invalid_value, error invalid_value]
    - [AA==, 1, error invalid_value, AA==, error invalid_value, error invalid_value]
    - [7aCA, 1, error invalid_value, 7aCA, error invalid_value, error invalid_value]
    - [A===, 0, error invalid_value, A===, error invalid_value, error invalid_value]
    - [c3A941, 0, error invalid_value, c3A941, éA, error invalid_value]
    - ["01000001", 1, error invalid_value, "01000001", error invalid_value, A]
    - ["a+%2541%c3%A9é\\\n", 0, error invalid_value, "a+%41éé\\\n", error invalid_value, error invalid_value]
    - ["%F0%9F%98%80", 0, error invalid_value, 😀, error invalid_value, error invalid_value]
    - ["%ED%A0%80", 0, error invalid_value, error invalid_value, error invalid_value, error invalid_value]
    - ["%C0%80", 0, error invalid_value, error invalid_value, error invalid_value, error invalid_value]
    - ["%00", 0, error invalid_value, error invalid_value, error invalid_value, error invalid_value]
    - [5%, 0, error invalid_value, error invalid_value, error invalid_value, error invalid_value]
    - ["", 1, "", "", "", ""]
    - [null, null, null, null, null, null]

digests and EBCDIC:
  columns: {s: string}
  expressions:
    MD5(s): string(32)
    StringToMD5(s): string(32)
    Ebcdic(s): string
    Ascii(Ebcdic(s)): string
  rows:
    - [abc, 900150983cd24fb0d6963f7d28e17f72, 900150983cd24fb0d6963f7d28e17f72, "\x81\x82\x83", abc]
    - [é, 66ddcd97cfdeabb2f6fb8a999b4bc76f, 66ddcd97cfdeabb2f6fb8a999b4bc76f, Q, é]
    - ["\n", 68b329da9893e34099c7d8ad5cb9c940, 68b329da9893e34099c7d8ad5cb9c940, "%", "\n"]
    - [€, bca53fde466a76b7bee3e18997e94a7a, bca53fde466a76b7bee3e18997e94a7a, error invalid_value, error invalid_value]
    - ["", d41d8cd98f00b204e9800998ecf8427e, d41d8cd98f00b204e9800998ecf8427e, "", ""]
    - [null, null, null, null, null]

numbers in other bases:
  columns: {n: int64, w: int32, s: string}
  expressions:
    Dtx(n): string
    Dtx(n, w): string
    Conversion(n, 'MB', 'O'): string
    Xtd(s): string
    Conversion(s, 'MB', 'I'): string
  rows:
    - [10, 3, "101", A, 00A, "1010", "257", "5"]
    - [0, 0, "000000000000000000001", "0", "0", "0", "1", "1"]
    - [256, 2, 7fffffffffffffff, "100", "100", "100000000", "9223372036854775807", error invalid_value]
    - [9223372036854775807, null, "8000000000000000", 7FFFFFFFFFFFFFFF, null, "111111111111111111111111111111111111111111111111111111111111111", error invalid_value, error invalid_value]
    - [1, 1, "111111111111111111111111111111111111111111111111111111111111111", "1", "1", "1", error invalid_value, "9223372036854775807"]
    - [-1, 1, "", error invalid_value, error invalid_value, error invalid_value, error invalid_value, error invalid_value]
    - [null, 1, null, null, null, null, null, null]

days count from the end of 1967, and seconds from midnight:
  columns: {n: int32, date: string, time: string}
  expressions:
    "Oconv(n, 'D') : '|' : Oconv(n, 'D2/') : '|' : Oconv(n, 'D4.E') : '|' : Oconv(n, 'D-YMD[4,2,2]')": string
    "Oconv(n, 'MT') : '|' : Oconv(n, 'MTS')": string
    Iconv(date, 'D/E'): string
    Iconv(time, 'MT'): string
    "Oconv(time, 'MCL') : Oconv(time, 'MCU')": string
  rows:
    - [0, 1/2/1968, 12am, 31 DEC 1967|12/31/67|31.12.1967|1967-12-31, "00:00|00:00:00", "32", "0", 12am12AM]
    - [3661, 30/12/1967, "12:30 PM", 08 JAN 1978|01/08/78|08.01.1978|1978-01-08, "01:01|01:01:01", "-1", "45000", "12:30 pm12:30 PM"]
    - [-1, 30/02/1968, "23:59:59", 30 DEC 1967|12/30/67|30.12.1967|1967-12-30, error invalid_value, error invalid_value, "86399", "23:59:5923:59:59"]
    - [2147483647, "", 13p, error out_of_range, error invalid_value, error invalid_value, error invalid_value, 13p13P]
    - [null, null, null, null, null, null, null, null]

an impossible date rolls forward:
  columns: {s: string}
  expressions:
    NextValidDate(s): string
  rows:
    - [2024-02-29, 2024-02-29]
    - [2023-02-31, 2023-03-01]
    - [2023-12-32, 2024-01-01]
    - [0998-13-00, 0999-01-01]
    - [2023-12-00, 2023-12-01]
    - [2023-00-15, 2023-01-01]
    - [9999-12-31, 9999-12-31]
    - [9999-12-32, error invalid_value]
    - [0000-01-01, error invalid_value]
    - [2023-1-1, error invalid_value]
    - [null, null]

formats fill, edit and mask:
  columns: {s: string, n: "decimal(10,3)"}
  expressions:
    Fmt(s, '5R'): string
    Fmt(s, "5'0'L"): string
    Fmt(s, 'R##-%%'): string
    Fmt(s, 'L(#2) *3'): string
    Fmt(n, '12*R2$,'): string
    Fmt(n, 'R0'): string
  rows:
    - [é, 1234.565, "    é", é0000, "  -0é", "(é ) ***", "***$1,234.57", "1235"]
    - [abcde, -123456.5, abcde, abcde, bc-de, (ab) cde, "$-123,456.50", "-123457"]
    - [abcdef, -1234567, error too_long, error too_long, cd-ef, (ab) cde, error too_long, "-1234567"]
    - ["", -0.004, "     ", "00000", "  -00", "(  ) ***", "*******$0.00", "0"]
    - [null, null, null, null, null, null, null, null]

MatchField needs the whole text to match:
  columns: {s: string, n: int32}
  expressions:
    MatchField(s, "0A'-'1-3N", 1): string
    MatchField(s, '2X0N1X', n): string
    MatchField(s, '0A.0X', n): string
  rows:
    - ["é\n12😀", 2, "", "12", ""]
    - ["ab12\n", 3, "", "\n", ""]
    - [ab.c.d, 3, "", "", c.d]
    - [ab., 4, "", "", ""]
    - [ab-12, 1, ab, "", ""]
    - ["", 1, "", "", ""]
    - [ab., null, "", null, null]
    - [null, 1, null, null, null]

Fold breaks at spaces, and in the engine if the width varies:
  columns: {s: string, n: int32}
  expressions:
    Fold(s, 4): string
    Fold(s, n): string
  rows:
    - [to be folded, 4, toþbeþfoldþed, toþbeþfoldþed]
    - ["a b😀 éééééé x", 4, "a b😀þééééþéé x", "a b😀þééééþéé x"]
    - ["abcd  e\nf ", 4, "abcdþ e\nfþ", "abcdþ e\nfþ"]
    - [" abcdefgh", 4, þabcdþefgh, þabcdþefgh]
    - ["", 4, "", ""]
    - [ab, 0, ab, error invalid_value]
    - [null, 1, null, null]
  engine: {everywhere: [e2], source: [e2_errors, errors]}
  because: Fold to a width
