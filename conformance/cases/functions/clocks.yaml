times go round the clock, and are built only from parts that exist:
  columns: {t: time, s: "decimal(14,7)", n: int32}
  expressions:
    MicroSecondsFromTime(t): int32
    MidnightSecondsFromTime(t): double
    TimeOffsetBySeconds(t, s): time
    TimeOffsetByComponents(t, n, -1, s): time
    TimeFromMidnightSeconds(s): time
    TimeFromComponents(n, 59, 59, 999999): time
    TimeFromComponents(1, n, n, n): time
  rows:
    - ["00:30:52.25", 2.5, 2, 250000, 1852.25, "00:30:54.75", "02:29:54.75", "00:00:02.5", "02:59:59.999999", "01:02:02.000002"]
    - ["23:59:59.999999", 0.0000005, 23, 999999, 86399.999999, "00:00:00", "22:59:00", "00:00:00.000001", "23:59:59.999999", "01:23:23.000023"]
    - ["00:00:00", -1, -49, 0, 0, "23:59:59", "22:58:59", error out_of_range, error invalid_value, error invalid_value]
    - ["24:00:00", 86400, 24, 0, 86400, "00:00:00", "23:59:00", error out_of_range, error invalid_value, "01:24:24.000024"]
    - ["12:00:00", 0, 2147483647, 0, 43200, "12:00:00", "18:59:00", "00:00:00", error invalid_value, error invalid_value]
    - [null, 60, 60, null, null, null, null, "00:01:00", error invalid_value, error invalid_value]
    - ["12:00:00", null, null, 0, 43200, null, null, null, null, null]

timestamps move by microseconds, within the calendar:
  columns: {m: timestamp, s: double, n: int64}
  expressions:
    TimestampOffsetBySeconds(m, s): timestamp
    TimestampFromSecondsSince2(n, m): timestamp
    TimestampFromSecondsSince(s): timestamp
    TimestampFromTimet(n): timestamp
    TimetFromTimestamp(m): int64
    SecondsSinceFromTimestamp(m, '1970-01-02 00:00:00'): double
    SecondsSinceFromTimestamp2(m, m): double
    TimestampOffsetByComponents(m, 0, -1, 1, 0, 0, s): timestamp
  rows:
    - ["1970-03-31 00:00:00", 0.1, 1234567890, "1970-03-31 00:00:00.1", "2009-05-13 23:31:30", "1970-01-01 00:00:00.1", "2009-02-13 23:31:30", 7689600, 7603200, 0, "1970-03-01 00:00:00.1"]
    - ["1969-12-31 23:59:59.5", -86400.5, -1, "1969-12-30 23:59:59", "1969-12-31 23:59:58.5", "1969-12-30 23:59:59.5", "1969-12-31 23:59:59", -1, -86400.5, 0, "1969-11-30 23:59:59"]
    - ["9999-12-31 23:59:59.999999", 0.000001, 0, error out_of_range, "9999-12-31 23:59:59.999999", "1970-01-01 00:00:00.000001", "1970-01-01 00:00:00", 253402300799, 253402214400, 0, "9999-12-02 00:00:00"]
    - ["0001-01-01 00:00:00", -1, 253402300799, error out_of_range, "8030-12-31 23:59:59", "1969-12-31 23:59:59", "9999-12-31 23:59:59", -62135596800, -62135683200, 0, error out_of_range]
    - ["1970-01-01 00:00:00", 1e308, 9223372036854775807, error out_of_range, error out_of_range, error out_of_range, error out_of_range, 0, -86400, 0, error out_of_range]
    - ["1970-01-01 00:00:00", NaN, null, error out_of_range, null, error out_of_range, null, 0, -86400, 0, error out_of_range]
    - [infinity, 0, 0, error out_of_range, error out_of_range, "1970-01-01 00:00:00", "1970-01-01 00:00:00", error out_of_range, error out_of_range, error out_of_range, error out_of_range]
    - [null, null, 0, null, null, null, "1970-01-01 00:00:00", null, null, null, null]

a date and a time make a timestamp:
  columns: {d: date, t: time, m: timestamptz}
  expressions:
    TimestampFromDate(d, t): timestamp
    TimestampFromTime(t, d): timestamp
    TimestampFromTime2(t, m): timestamp
    CurrentTime('support_microsecond') = CurrentTimeMS(): boolean
    CurrentTimestamp('support_microsecond') = CurrentTimestampMS(): boolean
    TimeDate() = TimestampToString(CurrentTimestamp(), '%hh:%nn:%ss %dd %mmm %yyyy'): boolean
  rows:
    - [2024-02-29, "09:30:00.5", "2001-02-03 23:00:00", "2024-02-29 09:30:00.5", "2024-02-29 09:30:00.5", "2001-02-03 09:30:00.5", true, true, true]
    - [infinity, "09:30:00", null, error out_of_range, error out_of_range, null, true, true, true]
    - [2024-02-29, null, "2001-02-03 23:00:00", null, null, null, true, true, true]

only time zones of a constant offset are pushed:
  columns: {year: int32, month: int32, day: int32, hour: int32, zone: string}
  expressions:
    ConvertTimeZone(year, month, day, hour, 30, 0, 'pst', '+05:30'): string
    ConvertTimeZone(year, month, day, hour, 30, 0, 'America/New_York', 'UTC'): string
    ConvertTimeZone(year, month, day, hour, 30, 0, 'UTC', zone): string
  rows:
    - [2021, 7, 1, 12, Europe/Paris, "2021-07-02 02:00:00", "2021-07-01 16:30:00", "2021-07-01 14:30:00"]
    - [2021, 3, 14, 2, EST, "2021-03-14 16:00:00", error invalid_value, "2021-03-13 21:30:00"]
    - [2021, 11, 7, 1, Mars, "2021-11-07 15:00:00", "2021-11-07 05:30:00", error invalid_value]
    - [9999, 12, 31, 23, null, error out_of_range, error out_of_range, null]
    - [2021, 2, 29, 0, UTC, error invalid_value, error invalid_value, error invalid_value]
    - [null, 1, 1, 0, UTC, null, null, null]
  engine: {everywhere: [e2, e3], source: [e2_errors, e3_errors, errors]}
  because: a time zone other than a constant offset
