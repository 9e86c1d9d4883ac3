a date has parts within the years 1 to 9999:
  columns: {d: date}
  expressions:
    YearFromDate(d): int32
    MonthFromDate(d): int32
    MonthDayFromDate(d): int32
    YeardayFromDate(d): int32
    WeekdayFromDate(d): int32
    WeekdayFromDate(d, 'Mon'): int32
    DaysSinceFromDate(d, '1970-01-01'): int32
    d < CurrentDate() And CurrentTimestampMS() >= TimestampFromDateTime(CurrentDate(), CurrentTime()) And CurrentTimestamp() > d: boolean
  rows:
    - [2024-12-31, 2024, 12, 31, 366, 2, 1, 20088, true]
    - [0001-01-01, 1, 1, 1, 1, 1, 0, -719162, true]
    - [1582-10-10, 1582, 10, 10, 283, 0, 6, -141432, true]
    - [9999-12-31, 9999, 12, 31, 365, 5, 4, 2932896, false]
    - [infinity, error out_of_range, error out_of_range, error out_of_range, error out_of_range, error out_of_range, error out_of_range, error out_of_range, false]
    - [-infinity, error out_of_range, error out_of_range, error out_of_range, error out_of_range, error out_of_range, error out_of_range, error out_of_range, true]
    - [null, null, null, null, null, null, null, null, null]

times and timestamps have parts:
  columns: {t: time, z: timestamptz, d: date}
  expressions:
    "HoursFromTime(t) : ' ' : MinutesFromTime(t) : ' ' : SecondsFromTime(t)": string
    TimestampToDate(z): date
    TimestampToTime(z): time
    HoursFromTime(z): int32
    YearFromDate(z): int32
    TimestampFromDateTime(d, t): timestamp
  rows:
    - ["23:59:59.999999", "1969-12-31 23:59:59.5", 2024-02-29, 23 59 59, 1969-12-31, "23:59:59.5", 23, 1969, "2024-02-29 23:59:59.999999"]
    - ["24:00:00", "9999-12-31 23:59:59.999999", 2024-02-29, 24 0 0, 9999-12-31, "23:59:59.999999", 23, 9999, "2024-03-01 00:00:00"]
    - ["00:00:00", infinity, infinity, 0 0 0, infinity, error out_of_range, error out_of_range, error out_of_range, error out_of_range]
    - [null, null, 2024-02-29, null, null, null, null, null, null]

date arithmetic stays within the years 1 to 9999:
  columns: {d: date, n: int64}
  expressions:
    DateOffsetByDays(d, n): date
    n + d: date
    d - n: date
    DateFromDaysSince(n): date
    DateFromDaysSince(n, d): date
    DateOffsetByComponents(d, 0, n, 0): date
    DateOffsetByComponents(d, n, 0, 1): date
  rows:
    - [2024-01-31, 1, 2024-02-01, 2024-02-01, 2024-01-30, 1970-01-02, 2024-02-01, 2024-02-29, 2025-02-01]
    - [2024-02-29, -1, 2024-02-28, 2024-02-28, 2024-03-01, 1969-12-31, 2024-02-28, 2024-01-29, 2023-03-01]
    - [9999-12-31, 1, error out_of_range, error out_of_range, 9999-12-30, 1970-01-02, error out_of_range, error out_of_range, error out_of_range]
    - [0001-01-01, -1, error out_of_range, error out_of_range, 0001-01-02, 1969-12-31, error out_of_range, error out_of_range, error out_of_range]
    - [2024-01-01, -9223372036854775808, error out_of_range, error out_of_range, error out_of_range, error out_of_range, error out_of_range, error out_of_range, error out_of_range]
    - [2024-01-01, 2147483647, error out_of_range, error out_of_range, error out_of_range, error out_of_range, error out_of_range, error out_of_range, error out_of_range]
    - [infinity, 0, error out_of_range, error out_of_range, error out_of_range, 1970-01-01, error out_of_range, error out_of_range, error out_of_range]
    - [null, 1, null, null, null, 1970-01-02, null, null, null]
    - [2024-01-01, null, null, null, null, null, null, null, null]

only a date that exists has components:
  columns: {y: int32, m: int32, d: int32}
  expressions:
    DateFromComponents(y, m, d): date
    DateFromComponents(2023, 2, d): date
  rows:
    - [2024, 2, 29, 2024-02-29, error invalid_value]
    - [1900, 2, 29, error invalid_value, error invalid_value]
    - [1, 1, 1, 0001-01-01, 2023-02-01]
    - [9999, 12, 31, 9999-12-31, error invalid_value]
    - [10000, 1, 28, error invalid_value, 2023-02-28]
    - [0, 1, 1, error invalid_value, 2023-02-01]
    - [2024, 13, 0, error invalid_value, error invalid_value]
    - [-2147483648, 2147483647, -2147483648, error invalid_value, error invalid_value]
    - [null, 13, 1, null, 2023-02-01]
    - [2024, 1, null, null, null]

formats write every token:
  columns: {m: timestamp}
  expressions:
    DateToString(m): string
    TimeToString(m): string
    DateToString(m, '%d/%m/%yy %ddd %mmm %mmmm %eee %eeee'): string
    TimeToString(m, '%h.%n.%s %H %HH%aa %SSS %SSSSSS %ss.1'): string
    TimestampToString(m, '%yyyy%mm%ddth "Y" 100%% \é''%hh%nn%ss.6'): string
  rows:
    - ["2024-05-05 00:07:09.987654", 2024-05-05, "00:07:09", 5/5/24 126 May May Sun Sunday, 0.7.9 12 12AM 987 987654 09.9, '20240505th "Y" 100% \é''000709.987654']
    - ["0001-01-01 13:00:00", 0001-01-01, "13:00:00", 1/1/01 001 Jan January Mon Monday, 13.0.0 1 01PM 000 000000 00.0, '00010101th "Y" 100% \é''130000.000000']
    - ["1969-12-31 12:59:59.05", 1969-12-31, "12:59:59", 31/12/69 365 Dec December Wed Wednesday, 12.59.59 12 12PM 050 050000 59.0, '19691231th "Y" 100% \é''125959.050000']
    - [infinity, error out_of_range, error out_of_range, error out_of_range, error out_of_range, error out_of_range]
    - [null, null, null, null, null, null]

formats read dates strictly:
  columns: {s: string}
  expressions:
    StringToDate(s, '%dd.%mm.%yyyy'): date
    StringToDate(s, '%(d,s).%(m,s).%yyyy'): date
    StringToDate(s, '%d %mmm %1950yy'): date
    StringToDate(s, '%eeee (%mmmm %d) %yy'): date
    StringToDate(s, '%d%m%yyyy'): date
  rows:
    - [" 29.02.2024 ", 2024-02-29, 2024-02-29, error invalid_value, error invalid_value, error invalid_value]
    - ["8. 8.1958", error invalid_value, 1958-08-08, error invalid_value, error invalid_value, error invalid_value]
    - [29x02x2024, error invalid_value, error invalid_value, error invalid_value, error invalid_value, error invalid_value]
    - [31.04.2024, error invalid_value, error invalid_value, error invalid_value, error invalid_value, error invalid_value]
    - [1 jAN 49, error invalid_value, error invalid_value, 2049-01-01, error invalid_value, error invalid_value]
    - [31 Dec 50, error invalid_value, error invalid_value, 1950-12-31, error invalid_value, error invalid_value]
    - [Monday (AUGUST 18) 58, error invalid_value, error invalid_value, error invalid_value, 1958-08-18, error invalid_value]
    - ["1112024", error invalid_value, error invalid_value, error invalid_value, error invalid_value, 2024-01-11]
    - ["", error invalid_value, error invalid_value, error invalid_value, error invalid_value, error invalid_value]
    - [null, null, null, null, null, null]

formats read times strictly:
  columns: {s: string}
  expressions:
    StringToTime(s, '%H:%nn %aa'): time
    StringToTime(s, '%hh%nn%ss.3'): time
    StringToTimestamp(s, '%yyyy%mm%dd %h:%n:%s,%SSSSSS'): timestamp
  rows:
    - ["12:05 am", "00:05:00", error invalid_value, error invalid_value]
    - ["12:05 PM", "12:05:00", error invalid_value, error invalid_value]
    - ["9:30 pm", "21:30:00", error invalid_value, error invalid_value]
    - ["13:00 pm", error invalid_value, error invalid_value, error invalid_value]
    - ["235959.120", error invalid_value, "23:59:59.12", error invalid_value]
    - ["235960.000", error invalid_value, error invalid_value, error invalid_value]
    - ["20240229 1:2:3,000004", error invalid_value, error invalid_value, "2024-02-29 01:02:03.000004"]
    - [null, null, null, null]

a date outside the calendar has one text and no parts:
  given:
    t:
      columns: {id: int32, s: string}
      key: [id]
      rows: [[1, "0001-01-01 00:00:00+05"], [2, "9999-12-31 23:00:00-05"], [3, "9999-12-31 23:00:00"]]
  stages:
    far:
      type: transformer
      input: t
      variables:
        moment: {value: s, type: timestamptz}
        first: {value: "'0001-01-01 00:00:00+05'", type: timestamptz}
        last: {value: "'9999-12-31 23:00:00-05'", type: timestamptz}
      columns:
        id: id
        text: "moment : '|' : TimestampToDate(moment)"
        known: moment In (first, last)
        has_year: IsValidDecimal(YearFromDate(moment))
  expect:
    far:
      columns: {id: int32, text: string, known: boolean, has_year: int8}
      rows:
        - [1, "0001-12-31 (BC) 19:00:00+00|0001-12-31 (BC)", true, 0]
        - [2, "10000-01-01 04:00:00+00|10000-01-01", true, 0]
        - [3, "9999-12-31 23:00:00+00|9999-12-31", false, 1]
  engine: {mariadb: [far]}
  because: MariaDB cannot hold a date
