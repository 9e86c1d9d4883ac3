a constant pattern is pushed:
  columns: {s: string, new: string}
  expressions:
    RegexMatch(s, '(\w|-)+.?'): int8
    RegexMatch(s, '[\s\S]*\$[[:digit:]]{1,2}?$'): int8
    RegexSearch(s, '\d+$|[^\x01-\x7f]'): int32
    RegexSearch(s, 'x*'): int32
    RegexReplace(s, '^a|\d+', new): string
    RegexReplace(s, '.*-', new): string
  rows:
    - [aa-12, '\1$1', 1, 0, 3, 0, '\1$1a-\1$1', '\1$112']
    - ["a-1\n", '\&', 0, 0, -1, 0, "\\&-\\&\n", "\\&1\n"]
    - ["-\nb-$5", 😀, 0, 1, 5, 0, "-\nb-$😀", "😀\n😀$5"]
    - [b😀, "", 1, 0, 1, 0, b😀, b😀]
    - [é٣, "", 0, 0, 0, 0, é٣, é٣]
    - ["", x, 0, 0, -1, 0, "", ""]
    - [b, null, 1, 0, -1, 0, null, null]
    - [null, x, null, null, null, null, null, null]

a pattern that a database might match differently runs in the engine:
  columns: {s: string}
  expressions:
    RegexReplace(s, 'a|ab', '-'): string
    RegexReplace(s, 'b*', '-'): string
    RegexReplace(s, 'a.*?b', '-'): string
    RegexSearch(s, '\bb'): int32
    RegexMatch(s, '.{0,300}'): int8
  rows:
    - [abb😀b, -bb😀b, -a--😀--, -b😀b, 4, 1]
    - ["", "", "-", "", -1, 1]
    - [null, null, null, null, null, null]
  engine: {everywhere: [e1, e2, e3, e4, e5]}
  because: might match this regular expression differently

a pattern from a column is checked on each row:
  columns: {s: string, p: string}
  expressions:
    RegexSearch(s, p): int32
  rows:
    - [abc, c$, 2]
    - [abc, "(", error invalid_value]
    - [abc, null, null]
  engine: {everywhere: [e1], source: [e1_errors, errors]}
  because: not a constant
