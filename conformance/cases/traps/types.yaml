# Types that drivers read wrongly. The values that only some databases have are in TypesTest and MariaDbTest.

a decimal keeps its places, whether or not its column declares them (T40):
  given:
    t:
      columns: {n: "decimal(38,10)"}
      rows: [[1.23456789], [-0.0000000001]]
  stages:
    doubled: {type: transformer, input: t, columns: {n: n + n}}
  expect:
    doubled: {columns: {n: "decimal(38,10)"}, rows: [[2.46913578], [-0.0000000002]]}

the greatest unsigned number stays itself, and a one-digit integer is no boolean (T41):
  given:
    t:
      columns: {big: "decimal(20,0)", small: int16}
      stored_as: {mariadb: {big: bigint unsigned, small: tinyint(1) unsigned}, duckdb: {big: ubigint, small: utinyint}}
      rows: [[18446744073709551615, 2], [0, 1]]
  stages:
    less: {type: transformer, input: t, columns: {big: big, below: {value: big - 1, type: "decimal(21,0)"}, small: small - 2}}
  expect:
    less:
      columns: {big: "decimal(20,0)", below: "decimal(21,0)", small: int64}
      rows: [[18446744073709551615, 18446744073709551614, 0], [0, -1, -1]]

a missing date is NULL to every test and count (T42):
  given:
    t:
      columns: {d: date}
      rows: [[null], [2024-01-15]]
  stages:
    counted: {type: aggregator, input: t, columns: {dates: Count(d), missing: Sum(IsNull(d))}}
  expect:
    counted: {columns: {dates: int64, missing: int64}, rows: [[1, 1]]}

the ends of the day and of the calendar are kept (T43):
  given:
    t:
      columns: {d: date, c: time}
      rows: [[0001-01-01, "00:00:00"], [9999-12-31, "24:00:00"], [9999-12-31, "23:59:59.999999"]]
  stages:
    joined: {type: transformer, input: t, propagate: true, columns: {at: "TimestampFromDateTime(d, c)"}}
    past: {type: copy, input: joined.rejects, columns: [d, c, error_code]}
  expect:
    joined:
      columns: {d: date, c: time, at: timestamp}
      rows: [[0001-01-01, "00:00:00", "0001-01-01 00:00:00"], [9999-12-31, "23:59:59.999999", "9999-12-31 23:59:59.999999"]]
    past: {columns: {d: date, c: time, error_code: string}, rows: [[9999-12-31, "24:00:00", out_of_range]]}

neither a gap in the JVM's clock nor the change of calendar moves a value (T44):
  given:
    t:
      columns: {at: timestamp, d: date, moment: timestamptz}
      rows: [["2024-03-10 02:30:00", 1582-10-10, "2024-01-01 02:00:00"]]
  stages:
    moved: {type: transformer, input: t, columns: {at: at, next: d + 1, day: TimestampToDate(moment)}}
  expect:
    moved: {columns: {at: timestamp, next: date, day: date}, rows: [["2024-03-10 02:30:00", 1582-10-11, 2024-01-01]]}

a uuid and a JSON text can be grouped and compared, as their text (T45):
  given:
    t:
      columns: {u: string, j: string}
      stored_as: {postgres: {u: uuid, j: json}, mariadb: {u: uuid, j: json}, duckdb: {u: uuid, j: json}}
      rows:
        - [ffffffff-0000-4000-8000-000000000001, '{"a": 1}']
        - [00000001-ffff-4000-8000-ffffffffffff, '{"a": 1}']
        - [00000002-0000-4000-8000-000000000000, '{"a":1}']
  stages:
    least: {type: aggregator, input: t, group_by: [j], columns: {u: Min(u)}}
  expect:
    least:
      columns: {j: string, u: string}
      rows: [['{"a": 1}', 00000001-ffff-4000-8000-ffffffffffff], ['{"a":1}', 00000002-0000-4000-8000-000000000000]]
