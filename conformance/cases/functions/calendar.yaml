lengths of months and years, and Julian days:
  columns: {d: date, n: int32}
  expressions:
    DaysInMonth(d): int32
    DaysInYear(d): int32
    JulianDayFromDate(d): int32
    DateFromJulianDay(n): date
    DateFromDaysSince2(-1, d): date
    DaysSinceFromDate2(d, d): int32
  rows:
    - [2000-02-01, 2451545, 29, 366, 2451576, 2000-01-01, 2000-01-31, 0]
    - [1900-02-28, 1721426, 28, 365, 2415079, 0001-01-01, 1900-02-27, 0]
    - [2000-04-30, 5373484, 30, 366, 2451665, 9999-12-31, 2000-04-29, 0]
    - [9999-12-31, 5373485, 31, 365, 5373484, error out_of_range, 9999-12-30, 0]
    - [0001-01-01, -2147483648, 31, 365, 1721426, error out_of_range, error out_of_range, 0]
    - [infinity, 1721425, error out_of_range, error out_of_range, error out_of_range, error out_of_range, error out_of_range, error out_of_range]
    - [null, null, null, null, null, null, null, null]

counting weekdays starts at the date itself:
  columns: {d: date, n: int32}
  expressions:
    NextWeekdayFromDate(d, 'Thu'): date
    PreviousWeekdayFromDate(d, 'thursday'): date
    NthWeekdayFromDate(d, 'sun', n): date
  rows:
    - [2024-02-29, 2, 2024-02-29, 2024-02-29, 2024-03-10]
    - [2024-03-01, -2, 2024-03-07, 2024-02-29, 2024-02-18]
    - [2024-03-03, -1, 2024-03-07, 2024-02-29, 2024-03-03]
    - [2024-03-03, 1, 2024-03-07, 2024-02-29, 2024-03-03]
    - [2024-02-28, 0, 2024-02-29, 2024-02-22, error invalid_value]
    - [9999-12-31, 2147483647, error out_of_range, 9999-12-30, error out_of_range]
    - [0001-01-01, null, 0001-01-04, error out_of_range, null]
    - [null, 1, null, null, null]

formats write weeks, weekdays and options:
  columns: {m: timestamp}
  expressions:
    DateToString(m, '%WW%E'): string
    DateToString(m, '%W %e %(ddd,v) %d'): string
    DateToString(m, '%(mmm,u) %(eee,w) %(mmmm,-8)|%(eeee,u,+7)|%(mmm,t)'): string
    TimeToString(m, '%H%(aa,w) %(ss.2,c) %(SSS,v) %(s.1,C)'): string
  rows:
    - ["2021-01-03 00:00:07.045", "537", 53 1 3 3, JAN sun January | SUNDAY|Jan, "12am 07,04 45 7.0"]
    - ["2024-02-29 13:00:00", "094", 9 5 60 29, FEB thu February|THURSDAY|Feb, "1pm 00,00 0 0.0"]
    - ["2024-12-30 23:00:59.999999", "011", 1 2 365 30, DEC mon December| MONDAY|Dec, "11pm 59,99 999 59.9"]
    - [null, null, null, null, null]

formats read a day of the year, or a week and a weekday:
  columns: {a: string, b: string, c: string, t: string}
  expressions:
    StringToDate(a, '%yyyy-%ddd'): date
    StringToDate(a, '%yyyy-%(ddd,v)'): date
    StringToDate(b, '%yyyy-W%WW-%E'): date
    StringToDate(b, '%yyyy-W%W-%e'): date
    StringToDate(c, '%(eeee,-9)|%(W,s)|%(1950yy,s)'): date
    StringToTime(t, '%h:%n:%(ss.1,c)'): time
    StringToTime(t, '%h:%n:%ss,%(SSS,v)'): time
  rows:
    - [2024-366, 2020-W53-7, "Monday   | 1|25", "1:2:03,4", 2024-12-31, 2024-12-31, 2021-01-03, 2021-01-02, 2024-12-30, "01:02:03.4", "01:02:03.004"]
    - [2023-366, 2021-W53-1, "sunday|53|20", "1:2:03,45", error invalid_value, error invalid_value, error invalid_value, error invalid_value, 2021-01-03, error invalid_value, "01:02:03.045"]
    - [2024-60, 2024-W9-1, "Monday|0|24", "1:2:03.4", error invalid_value, 2024-02-29, error invalid_value, 2024-03-03, error invalid_value, error invalid_value, error invalid_value]
    - [0001-000, 9999-W52-6, "Mon|1|24", "", error invalid_value, error invalid_value, error invalid_value, 9999-12-31, error invalid_value, error invalid_value, error invalid_value]
    - [9999-999, 0001-W01-8, "", null, error invalid_value, error invalid_value, error invalid_value, error invalid_value, error invalid_value, null, null]
    - [null, null, null, null, null, null, null, null, null, null, null]

dates and times become the digits of a decimal:
  columns: {m: timestamp}
  expressions:
    DateToDecimal(m): decimal(8,0)
    DateToDecimal(m, '%dd%mm%yyyy'): as decimal(10,2)
    TimeToDecimal(m): decimal(6,0)
    TimeToDecimal(m, '%hh%nn%ss%SSS'): as decimal(8,3)
    TimestampToDecimal(m): decimal(14,0)
  rows:
    - ["2024-02-09 01:02:03.456", 20240209, 90220.24, 10203, 10203.456, 20240209010203]
    - ["0001-01-01 23:59:59", 10101, 10100.01, 235959, error out_of_range, 10101235959]
    - [infinity, error out_of_range, error out_of_range, error out_of_range, error out_of_range, error out_of_range]
    - [null, null, null, null, null, null]

the digits of a decimal become a date or a time:
  columns: {x: "decimal(10,2)", n: int64}
  expressions:
    DecimalToDate(x): date
    DecimalToDate(n, '1%yy%ddd'): date
    DecimalToTime(n): time
    DecimalToTimestamp(n): timestamp
  rows:
    - [-202402.29, 199365, 2024-02-29, 1999-12-31, error invalid_value, error invalid_value]
    - [101.01, 0, 0001-01-01, error invalid_value, "00:00:00", error invalid_value]
    - [202302.29, -93015, error invalid_value, error invalid_value, "09:30:15", error invalid_value]
    - [1202402.29, 20240229093015, error invalid_value, error invalid_value, error invalid_value, "2024-02-29 09:30:15"]
    - [null, null, null, null, null, null]
