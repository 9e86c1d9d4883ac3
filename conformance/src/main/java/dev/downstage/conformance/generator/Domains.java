package dev.downstage.conformance.generator;

import java.util.List;
import java.util.stream.Stream;

/** The column types of each database. Where only one has a type, the other holds its values. */
final class Domains {
  private static final String WORDS = "a|A|a ||B|b|é|É";
  private static final String SMALL = "0|1|2|3";
  private static final String SIGNED = "-1|0|1|2";
  private static final String MOMENTS =
      "2000-01-01 00:00:00|2024-02-29 12:30:15|1969-12-31 23:59:59";
  private static final String FRACTIONS = "|2000-01-01 00:00:00.5|1969-12-31 23:59:59.999";
  private static final String FAR =
      "0001-01-01 00:00:00|9999-12-31 23:59:59.999999|infinity|-infinity";
  private static final String NINES = "9".repeat(38);

  private static final List<Domain> INTEGERS =
      List.of(
          integer("int8", SIGNED, "-128|127").postgres("int16", "smallint"),
          integer("int16", SIGNED, "-32768|32767"),
          integer("int32", SIGNED, "-2147483648|2147483647"),
          integer("int32", SMALL, "1999|2024|100000")
              .postgres("int32", "counter", once("DOMAIN counter AS integer")),
          integer(
              "int64", "0|1|2|300", "-9223372036854775808|9223372036854775807|9007199254740993"),
          integer("int16", SMALL, "255")
              .duckDb("int16", "utinyint")
              .mariaDb("int16", "tinyint unsigned"),
          integer("int32", SMALL, "65535")
              .duckDb("int32", "usmallint")
              .mariaDb("int32", "mediumint(8) unsigned zerofill"),
          integer("int64", SMALL, "4294967295")
              .duckDb("int64", "uinteger")
              .mariaDb("int64", "int unsigned"));

  private static final List<Domain> DECIMALS =
      List.of(
          decimal("decimal(6,2)", "0|1|1.5|-2.25", "9999.99|-9999.99|0.01"),
          decimal("decimal(3,3)", "0|0.125|-0.5|0.005", "0.999|-0.999"),
          decimal("decimal(18,4)", "0|1|1.5|-0.0005|3", "99999999999999.9999"),
          decimal("decimal(38,10)", "0|1|1.5|0.3333333333", "-" + "9".repeat(28) + "|0.0000000001"),
          decimal("decimal(30,20)", "0|1|-2.25|0.66666666666666666667", "9999999999.5"),
          decimal("decimal(20,0)", SMALL, "18446744073709551615")
              .duckDb("decimal(20,0)", "ubigint")
              .mariaDb("decimal(20,0)", "bigint unsigned"),
          decimal("decimal(38,0)", SIGNED, NINES + "|-" + NINES).duckDb("decimal(38,0)", "hugeint"),
          decimal("decimal(38,0)", SMALL, NINES).duckDb("decimal(38,0)", "uhugeint"),
          decimal("decimal", "0|1|1.50|-2.25", "0.000000000001|123456789012345678901234")
              .duckDb("decimal(38,12)", "decimal(38,12)")
              .mariaDb("decimal(38,12)", "decimal(38,12)"));

  private static final List<Domain> TEXTS =
      List.of(
          text("string", WORDS).extremes("x".repeat(3000) + "|" + "é ".repeat(700)),
          text("string", "0|1|2|-1.5|a|| 1").extremes("1e3|99999999999999999999|+2|.5|NaN"),
          text("string", "2024-02-29|2023-02-29|12:30:15|2000-01-01 00:00:00|29/02/2024|true"),
          text("string", "ß|İ|ı|😀|ｚ|e\u0301|ǅ|Σ|z").extremes("it's|\\|%_|a\tb|a\nb|\"|null"),
          text("string", "a;b;c| a  b |banana|;|a-b|1 2"),
          text("string(3)", "a|A|ab|a  |ééé|").duckDb("string", "varchar(3)"),
          text("char(3)", "a|A|ab|ééé|| a").duckDb("string", "char(3)"),
          text("string", WORDS)
              .postgres(
                  "string",
                  "text COLLATE blind",
                  once(
                      "COLLATION blind (provider = icu, locale = 'und-u-ks-level1',"
                          + " deterministic = false)"))
              .duckDb("string", "text COLLATE NOCASE.NOACCENT")
              .mariaDb("string(9)", "varchar(9) CHARACTER SET latin1"),
          text("string", WORDS)
              .postgres("string", "text COLLATE \"sv-x-icu\"")
              .mariaDb("string", "text COLLATE utf8mb4_nopad_bin"),
          text(
                  "string",
                  "00000000-0000-0000-0000-000000000001|ffffffff-0000-4000-8000-00000000000a|7fffffff-0000-4000-8000-00000000000a")
              .postgres("string", "uuid")
              .duckDb("string", "uuid")
              .mariaDb("string", "uuid"),
          text("string", "{\"a\": 1}|{\"a\":1}|[]|1|\"a\"|null")
              .postgres("string", "json")
              .duckDb("string", "json")
              .mariaDb("string", "json"),
          text("string", "{\"a\": 1}|[1, 2]|1|1.0|10|2").postgres("string", "jsonb"),
          text("string", "{1,2}|{}|{10}|{2}|{NULL}").postgres("string", "integer[]"),
          text("string", "[1, 2]|[]|[10]|[2]|[NULL]").duckDb("string", "integer[]"),
          text("string", "{'x': 1}|{'x': 10}|{'x': 2}").duckDb("string", "struct(x integer)"),
          text("string", "b|a|B")
              .postgres("string", "grade", once("TYPE grade AS ENUM ('b', 'a', 'B')"))
              .duckDb("string", "enum('b', 'a', 'B')")
              .mariaDb("string", "enum('b', 'a', 'B') COLLATE utf8mb4_nopad_bin"),
          text("string", "1 day|24:00:00|10 days|2 days")
              .postgres("string", "interval")
              .duckDb("string", "interval"),
          text("string", "10.0.0.0/8|9.0.0.0/8").postgres("string", "cidr"),
          text("string", "101|011|110").postgres("string", "bit(3)").duckDb("string", "bit"));

  private static final List<Domain> OTHERS =
      List.of(
          Domain.of(Family.REAL, "double", "0|1|1.5|-2.25|0.1")
              .extremes("1e300|1e-300|NaN|Infinity|-Infinity|-0.0"),
          Domain.of(Family.REAL, "float", "0|1|1.5|0.1").extremes("3e38|NaN|-Infinity|16777216"),
          Domain.of(Family.DATE, "date", "2000-01-01|2024-02-29|1999-12-31|1969-01-31")
              .extremes(
                  "0001-01-01|9999-12-31|1582-10-10|10000-01-01|0044-03-15"
                      + " (BC)|infinity|-infinity"),
          Domain.of(Family.TIME, "time", "00:00:00|12:30:15|12:30:15.5")
              .extremes("23:59:59.999999|24:00:00"),
          Domain.of(Family.TIME, "time(0)", "00:00:00|12:30:15|23:59:59").duckDb("time", "time"),
          moment("timestamp", MOMENTS + FRACTIONS).extremes(FAR),
          moment("timestamptz", MOMENTS + FRACTIONS + "|2024-03-10 02:30:00")
              .extremes(FAR)
              .mariaDb("timestamp", "datetime(6)"),
          Domain.of(Family.TIMESTAMP, "timestamptz", "2000-01-01 00:00:00|2024-03-10 02:30:00.5"),
          moment("timestamp(0)", MOMENTS).duckDb("timestamp(0)", "timestamp_s"),
          moment("timestamp(3)", MOMENTS + FRACTIONS).duckDb("timestamp(3)", "timestamp_ms"),
          moment("timestamp", MOMENTS + FRACTIONS).duckDb("timestamp", "timestamp_ns"),
          Domain.of(Family.BINARY, "binary", "|00|61|6100|ff|5c").extremes("80".repeat(2000)),
          Domain.of(Family.BOOLEAN, "boolean", "true|false"));

  static final List<Domain> ALL =
      Stream.of(INTEGERS, DECIMALS, TEXTS, OTHERS).flatMap(List::stream).toList();

  /** That of a table's numbering. */
  static final Domain ID = Domain.of(Family.INTEGER, "int32", "1");

  private Domains() {}

  private static Domain integer(String type, String usual, String extreme) {
    return Domain.of(Family.INTEGER, type, usual).extremes(extreme);
  }

  private static Domain decimal(String type, String usual, String extreme) {
    return Domain.of(Family.DECIMAL, type, usual).extremes(extreme);
  }

  private static Domain text(String type, String usual) {
    return Domain.of(Family.TEXT, type, usual);
  }

  private static Domain moment(String type, String usual) {
    return Domain.of(Family.TIMESTAMP, type, usual);
  }

  /** Several tables may need one object, and PostgreSQL has no CREATE TYPE IF NOT EXISTS. */
  private static String once(String object) {
    return "DO $$ BEGIN CREATE " + object + "; EXCEPTION WHEN duplicate_object THEN NULL; END $$";
  }
}
