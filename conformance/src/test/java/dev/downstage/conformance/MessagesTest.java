package dev.downstage.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.downstage.conformance.fixture.Database;
import dev.downstage.conformance.fixture.Postgres;
import dev.downstage.conformance.fixture.Sandbox;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a user is told when a flow, a project or a connection is wrong. */
class MessagesTest {
  private static final String SECRET = "hunter2-Secret";
  private static final String READ =
"""
stages:
  in: {type: source, connection: shop, table: orderz}
  out: {type: target, input: in, file: out.csv}
""";

  @TempDir Path folder;

  private Sandbox.Outcome check(String flow) {
    Sandbox.Outcome outcome =
        new Sandbox(folder)
            .write("in.csv", "id,ordered_on,status\n1,2024-01-01,paid\n")
            .write("flow.yaml", flow)
            .downstage("check", "flow.yaml");
    assertThat(outcome.code()).as(outcome.err()).isEqualTo(2);
    return outcome;
  }

  private static List<String> headlines(Sandbox.Outcome outcome) {
    return outcome.err().lines().filter(line -> !line.startsWith(" ")).toList();
  }

  @Test
  void anErrorShowsItsLineAndSuggestsAName() {
    assertThat(
            check(
                    """
                    stages:
                      orders: {type: source, file: in.csv}
                      recent:
                        type: filter
                        input: orders
                        where: orderd_on >= '2024-01-01' And status <> 'void'
                      out: {type: target, input: recent, file: out.csv}
                    """)
                .err())
        .isEqualTo(
            """
            flow.yaml:6:12: stage "recent": no column "orderd_on"
                6 |     where: orderd_on >= '2024-01-01' And status <> 'void'
                  |            ^^^^^^^^^ did you mean "ordered_on"?
            """);
  }

  @Test
  void allErrorsComeAtOnceAndNoneFollowsFromAnother() {
    new Sandbox(folder).connect(Map.of("shop", Database.Kind.DUCKDB.create(folder)));
    Sandbox.Outcome outcome =
        check(
            """
            setings: {mode: etl}
            stages:
              orders: {type: source, file: in.csv}
              a:
                type: transformer
                input: orders
                columns:
                  x: UpCse(status)
                  y: ordered_on * 2
                  y: id
                  z: "'😀' : idd : statu"
                  ok: id
              b: {type: filter, input: a, where: x = 1 And y = 2}
              c: {type: sort, input: b, by: [okk desc]}
              d: {type: filter, inptu: orders, where: id = 1}
              e: {type: filtre, input: orders}
              f: {type: copy, input: ordrs}
              g: {type: copy, input: h}
              h: {type: copy, input: g}
              i: {type: filter, input: orders, where: status = 1}
              out: {type: target, input: c, connection: shp, table: t}
            """);
    assertThat(headlines(outcome))
        .containsExactly(
            "flow.yaml:1:1: unknown key \"setings\"",
            "flow.yaml:8:10: stage \"a\": no function \"UpCse\"",
            "flow.yaml:9:10: stage \"a\": expected a number, but this is date",
            "flow.yaml:10:7: stage \"a\": duplicate key \"y\"",
            "flow.yaml:11:17: stage \"a\": no column \"idd\"",
            "flow.yaml:11:23: stage \"a\": no column \"statu\"",
            "flow.yaml:14:34: stage \"c\": no column \"okk\"",
            "flow.yaml:15:21: stage \"d\": unknown key \"inptu\"",
            "flow.yaml:16:13: stage \"e\": no stage type \"filtre\"",
            "flow.yaml:17:26: stage \"f\": no stage \"ordrs\"",
            "flow.yaml:19:26: stage \"h\": the flow has a cycle: h -> g -> h",
            "flow.yaml:20:43: stage \"i\": cannot compare string with int32",
            "flow.yaml:21:45: stage \"out\": no connection \"shp\"");
    assertThat(outcome.err())
        .contains(
            Stream.of(
                    "settings", "UpCase", "id", "status", "ok", "input", "filter", "orders", "shop")
                .map(name -> "did you mean \"" + name + "\"?")
                .toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          {type: transformer, input: in, columns: {a: Left(status, 1)}}         | a comma ends the value
          {type: transformer, input: in, columns: {a: 'fixed'}}                 | for text write "'fixed'"
          {type: filter, input: in, where: ordered_on > '31/01/2024'}           | is not a valid date
          {type: filter, input: in, where: Sum(id) > 1}                         | summarizes a group
          {type: filter, input: in, where: id == 1}                             | compare with =
          {type: filter, input: in}                                             | "where" or "outputs" is missing
          {type: aggregator, input: in, columns: {a: id}}                       | has many values in a group
          {type: join, inputs: [in, in], keys: [id]}                            | both have "ordered_on", "status"
          {type: lookup, input: in, references: [{input: in, keys: [id], columns: [], on_miss: reject}]} | missed rows would be lost
          {type: copy, input: in.rejcts}                                        | did you mean "rejects"?
          {type: source, file: in.csv, columns: {id: bigint}}                   | did you mean "int64"?
          {type: source, file: none.csv}                                        | there is no file
          {type: source, file: "${env.NOT_SET}.csv"}                            | NOT_SET is not set
          """)
  void aMistakeIsNamed(String stage, String message) {
    assertThat(
            check(
                    "stages:\n  in: {type: source, file: in.csv}\n  s: "
                        + stage
                        + "\n  out: {type: target, input: s, file: out.csv}\n")
                .err())
        .contains("flow.yaml:3:", message);
  }

  @Test
  void yamlThatIsMalformedOrAbsurdIsRefused() {
    assertThat(check("stages:\n  a:\n    where: x : y\n").err())
        .contains("flow.yaml:3:14: this is not valid YAML", "needs quotes");
    assertThat(check("stages: " + "[".repeat(100_000)).err()).contains("nested more than 50 deep");
    assertThat(check("").err()).contains("the file is empty");
  }

  private Sandbox.Outcome connect(String connection) {
    return connect(connection, READ);
  }

  private Sandbox.Outcome connect(String connection, String flow) {
    Sandbox project =
        new Sandbox(folder, Map.of("SHOP_PASSWORD", SECRET))
            .write("downstage.yaml", "connections:\n  shop: " + connection + "\n")
            .write("flow.yaml", flow);
    assertThat(project.downstage("run", "flow.yaml", "--debug").toString()).doesNotContain(SECRET);
    Sandbox.Outcome outcome = project.downstage("run", "flow.yaml");
    assertThat(outcome.err().lines()).hasSizeBetween(1, 3);
    return outcome;
  }

  @Test
  void aWrongPasswordIsNamedButNotShown() {
    String user = Postgres.newName();
    Postgres.newSchema().execute("CREATE USER " + user + " PASSWORD 'p@ss:w/rd%'");
    String server = Postgres.address() + "/postgres";
    for (String connection :
        List.of(
            "{url: \"jdbc:postgresql://"
                + server
                + "\", user: "
                + user
                + ", password: \"${env.SHOP_PASSWORD}\"}",
            "{url: \"jdbc:postgresql://" + server + "?user=" + user + "&password=" + SECRET + "\"}",
            "{url: \"postgresql://" + user + ":" + SECRET + "@" + server + "\"}")) {
      Sandbox.Outcome outcome = connect(connection);
      assertThat(outcome.code()).isEqualTo(1);
      assertThat(outcome.err()).contains("connection \"shop\"", "password authentication failed");
    }
    assertThat(
            connect("{url: \"postgresql://" + user + ":p%40ss%3Aw%2Frd%25@" + server + "\"}").err())
        .contains("no table");
  }

  @Test
  void anUnreachableServerIsNamed() throws IOException {
    int port;
    try (ServerSocket closed = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = closed.getLocalPort();
    }
    Sandbox.Outcome outcome =
        connect("{url: \"postgresql://etl:" + SECRET + "@127.0.0.1:" + port + "/shop\"}");
    assertThat(outcome.code()).isEqualTo(1);
    assertThat(outcome.err()).contains("cannot reach 127.0.0.1:" + port + ": connection refused");
  }

  @Test
  void aMissingTableIsNamed() {
    Database shop = Postgres.newSchema();
    shop.execute("CREATE TABLE orders (id integer)");
    Sandbox.Outcome outcome =
        connect(shop.definition().replace("}", ", password: " + SECRET + "}"));
    assertThat(outcome.code()).isEqualTo(2);
    assertThat(outcome.err())
        .contains(
            "flow.yaml:2:47: stage \"in\": no table \"orderz\" in connection \"shop\"",
            "did you mean \"orders\"?");
  }

  @Test
  void aFaultyProjectFileIsNeverQuoted() {
    assertThat(
            connect("{url: \"jdbc:duckdb:x.duckdb\", pasword: " + SECRET + "}", "stages: {}").err())
        .contains("unknown key \"pasword\"")
        .doesNotContain(SECRET);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{url: \"oracle://etl:%s@host\"}",
        "{url: \"jdbc:postgresql://etl:%s@127.0.0.1/db\"}",
        "{url: x, password: *%s}",
        "{url: x, password: a,%s}"
      })
  void aMalformedConnectionKeepsItsSecret(String connection) {
    assertThat(connect(connection.replace("%s", SECRET)).code()).isEqualTo(2);
  }
}
