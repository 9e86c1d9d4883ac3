the last of a repeated key wins an upsert (T28):
  setup:
    - CREATE TABLE src (n integer PRIMARY KEY, k integer, v varchar(9))
    - INSERT INTO src VALUES (4, 2, 'd'), (2, 1, 'b'), (1, 1, 'a'), (3, 2, 'c')
    - CREATE TABLE keyed (k integer PRIMARY KEY, v varchar(9))
    - CREATE TABLE bare (k integer, v varchar(9))
    - INSERT INTO keyed VALUES (1, 'old')
    - INSERT INTO bare VALUES (1, 'old')
  stages:
    src: {type: source, connection: db, table: src}
    rows: {type: copy, input: src, columns: [k, v]}
    keyed: {type: target, input: rows, connection: db, table: keyed, write: upsert}
    bare: {type: target, input: rows, connection: db, table: bare, write: upsert, keys: [k]}
  tables: {keyed: [1|b, 2|d], bare: [1|b, 2|d]}
  counts: {keyed: {inserted: 1, updated: 1, written: 2}, bare: {inserted: 1, updated: 1}}

a NULL key matches a NULL key (T29):
  setup: ["CREATE TABLE t (k integer UNIQUE, v integer)"]
  files: {in.csv: "k,v\n,1\n,2\n7,7\n"}
  stages:
    src: {type: source, file: in.csv}
    t: {type: target, input: src, connection: db, table: t, write: upsert, keys: [k]}
  tables: {t: [NULL|2, 7|7]}
  then:
    - files: {in.csv: "k,v\n,3\n0,0\n"}
      tables: {t: [NULL|3, 7|7, 0|0]}
      counts: {t: {inserted: 1, updated: 1}}

an upsert never overwrites the row of another key (T30):
  setup:
    - CREATE TABLE t (id integer PRIMARY KEY, code varchar(9) UNIQUE, v integer)
    - INSERT INTO t VALUES (1, 'x', 10)
  files: {in.csv: "id,code,v\n2,x,20\n"}
  stages:
    src: {type: source, file: in.csv}
    t: {type: target, input: src, connection: db, table: t, write: upsert}
  fails: [No target was changed, The bad rows of "t" are in]
  tables: {t: [1|x|10]}

a key in other letter case is another key (T30):
  setup:
    - CREATE TABLE t (k varchar(9), v integer)
    - INSERT INTO t VALUES ('a', 1), ('b', 1)
    - CREATE TABLE u (k varchar(9) PRIMARY KEY, v integer)
    - INSERT INTO u VALUES ('a', 1), ('b', 1)
  files: {in.csv: "k,v\nA,2\n\"a \",3\nb,4\n"}
  stages:
    src: {type: source, file: in.csv}
    t: {type: target, input: src, connection: db, table: t, write: upsert, keys: [k]}
    u: {type: target, input: src, connection: db, table: u, write: update}
  tables: {t: [a|1, A|2, a |3, b|4], u: [a|1, b|4]}

text is never cut in silence (T31):
  setup: ["CREATE TABLE t (k integer PRIMARY KEY, s varchar(3), d decimal(4,1))", "CREATE TABLE cut (k integer, s varchar(3), d decimal(4,1))"]
  on: [postgres, mariadb]
  files: {in.csv: "k,s,d\n1,abcdef,1.0\n2,\"abc  \",1.0\n3,abc,1.2\n"}
  stages:
    src: {type: source, file: in.csv}
    t: {type: target, input: src, connection: db, table: t, write: upsert}
    bad: {type: target, input: t.rejects, connection: db, table: bad}
    cut: {type: target, input: src, connection: db, table: cut, truncate: true}
  tables:
    t: [3|abc|1.2]
    "SELECT k, error_code FROM bad": [1|too_long, 2|too_long]
    "SELECT s FROM cut": [abc, abc, abc]

a declared length holds where the table keeps none (T31):
  files: {in.csv: "s\nabcdef\n"}
  setup: ["CREATE TABLE t (s varchar(3))"]
  stages:
    src: {type: source, file: in.csv}
    t: {type: target, input: src, connection: db, table: t, checks: [{types: {s: string(3)}}]}
  fails: abcdef
  tables: {t: []}

a failure after the emptying loses no row (T32):
  setup:
    - CREATE TABLE t (k integer PRIMARY KEY)
    - INSERT INTO t VALUES (0)
  files: {in.csv: "k\n1\n1\n"}
  stages:
    src: {type: source, file: in.csv}
    fresh: {type: target, input: src, connection: db, table: fresh}
    t: {type: target, input: src, connection: db, table: t, action: truncate}
  fails: No target was changed
  tables: {t: ["0"]}
  absent: [fresh]

a table that cannot roll back is refused (T32):
  on: [mariadb]
  setup: ["CREATE TABLE t (k integer) ENGINE = MyISAM"]
  files: {in.csv: "k\n1\n"}
  stages:
    src: {type: source, file: in.csv}
    t: {type: target, input: src, connection: db, table: t}
  invalid: cannot roll back

SQL that would empty a target for good is refused (T32):
  on: [mariadb]
  setup: ["CREATE TABLE t (k integer)", "INSERT INTO t VALUES (0)"]
  files: {in.csv: "k\n1\n"}
  stages:
    src: {type: source, file: in.csv}
    t: {type: target, input: src, connection: db, table: t, before_sql: TRUNCATE TABLE t}
  invalid: "action: truncate"
  tables: {t: ["0"]}

a repeated key far into a load leaves none of it (T33):
  setup: ["CREATE TABLE t (k integer PRIMARY KEY)", "CREATE TABLE u (k integer)", "INSERT INTO t VALUES (0)"]
  stages:
    rows: {type: row_generator, rows: 5000, columns: {n: {type: int32, start: 1}}}
    keys: {type: transformer, input: rows, columns: {k: If n = 4501 Then 1 Else n}}
    u: {type: target, input: keys, connection: db, table: u}
    t: {type: target, input: keys, connection: db, table: t}
  fails: No target was changed
  tables: {t: ["0"], u: []}

a deferred constraint fails the run before anything is committed (T33):
  on: [postgres]
  setup: ["CREATE TABLE t (k integer UNIQUE DEFERRABLE INITIALLY DEFERRED)"]
  files: {in.csv: "k\n1\n1\n", out.csv: "old\n"}
  stages:
    src: {type: source, file: in.csv}
    out: {type: target, input: src, file: out.csv}
    t: {type: target, input: src, connection: db, table: t}
  fails: No target was changed
  tables: {t: []}
  written: {out.csv: "old\n"}

a replace keeps the key, the default and the view (T34):
  setup:
    - CREATE TABLE t (k integer PRIMARY KEY, v integer DEFAULT 7)
    - INSERT INTO t VALUES (0, 0)
    - CREATE VIEW seen AS SELECT * FROM t
  files: {in.csv: "k\n1\n2\n"}
  stages:
    src: {type: source, file: in.csv}
    t: {type: target, input: src, connection: db, table: t, action: replace}
  tables: {seen: [1|7, 2|7]}
  then:
    - files: {in.csv: "k\n3\n3\n"}
      fails: No target was changed
      tables: {seen: [1|7, 2|7]}

a target with the longest name is never taken for a work table (T35):
  setup:
    - CREATE TABLE t23456789012345678901234567890123456789012345678901234567890123 (k integer PRIMARY KEY, v integer)
    - INSERT INTO t23456789012345678901234567890123456789012345678901234567890123 VALUES (0, 0), (1, 0)
  files: {in.csv: "k,v\n1,1\n"}
  stages:
    src: {type: source, file: in.csv}
    t: {type: target, input: src, connection: db, table: t23456789012345678901234567890123456789012345678901234567890123, write: upsert}
  tables: {t23456789012345678901234567890123456789012345678901234567890123: [0|0, 1|1]}

a name that would be cut is refused (T35):
  on: [postgres]
  files: {in.csv: "k\n1\n"}
  stages:
    src: {type: source, file: in.csv}
    t: {type: target, input: src, connection: db, table: éééééééééééééééééééééééééééééééé}
  invalid: too long

the target is also the source (T37):
  setup: ["CREATE TABLE t (k integer)", "INSERT INTO t VALUES (1), (2)"]
  parameters: {least: {type: int32, default: 0}}
  stages:
    src: {type: source, connection: db, table: t}
    some: {type: filter, input: src, where: k > least}
    tenfold: {type: transformer, input: some, columns: {k: {value: k * 10, type: int32}}}
    t: {type: target, input: tenfold, connection: db, table: t, action: replace}
  tables: {t: ["10", "20"]}
  then:
    - arguments: [-p, least=99]
      tables: {t: []}

an upsert of rows that are read from its own table (T37):
  setup: ["CREATE TABLE t (k integer PRIMARY KEY, v integer)", "INSERT INTO t VALUES (1, 1), (2, 2)"]
  stages:
    src: {type: source, connection: db, table: t}
    next: {type: transformer, input: src, columns: {k: k + 1, v: v * 10}}
    t: {type: target, input: next, connection: db, table: t, write: upsert}
  tables: {t: [1|1, 2|10, 3|20]}

a bulk load lets no bad row through (T38):
  setup: ["CREATE TABLE t (k integer PRIMARY KEY, s varchar(3), n integer)"]
  files: {in.csv: "k,s,n\n1,abcdef,5\n1,dup,6\n2,ok,x\n"}
  stages:
    src: {type: source, file: in.csv}
    t: {type: target, input: src, connection: db, table: t}
  fails: No target was changed
  tables: {t: []}
  then:
    - files: {in.csv: "k,s,n\n1,abc,5\n1,dup,6\n"}
      fails: No target was changed
      tables: {t: []}

empty text, NULL and backslashes arrive as they are (T39):
  files: {in.csv: "k,s\n1,\"\"\n2,\n3,C:\\new\n4,NULL\n5,\"\\N\"\n"}
  setup: ["CREATE TABLE t (k integer PRIMARY KEY, s text)", "INSERT INTO t VALUES (1, 'old'), (2, 'old')"]
  stages:
    src: {type: source, file: in.csv}
    plain: {type: target, input: src, connection: db, table: plain}
    t: {type: target, input: src, connection: db, table: t, write: upsert}
  tables:
    "SELECT k, '<' || s || '>' FROM plain": [1|<>, 2|NULL, '3|<C:\new>', 4|<NULL>, '5|<\N>']
    "SELECT k, '<' || s || '>' FROM t": [1|<>, 2|NULL, '3|<C:\new>', 4|<NULL>, '5|<\N>']
